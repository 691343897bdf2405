#pragma once

#include "gui/pages/media/media_tile.h"

#include <QScrollArea>

class QGridLayout;

namespace thresher::gui {

/// Tiles side by side, as large as they can be while all are in sight. It scrolls once they would be too small.
class TileGrid : public QScrollArea {
    Q_OBJECT

public:
    explicit TileGrid(ContentCache& cache);

    void setSubjects(std::vector<MediaTile::Subject> subjects, const MediaName& name);
    [[nodiscard]] const std::vector<MediaTile*>& tiles() const { return m_tiles; }
    /// How many pixels a tile's image needs. It grows in leaps, so that resizing seldom decodes anew.
    [[nodiscard]] int side() const { return m_side; }

Q_SIGNALS:
    void tileMade(thresher::gui::MediaTile* tile);
    void sideChanged();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange();
    /// The first image of a name that comes gives all tiles their shape.
    void adoptShape();

    ContentCache& m_cache;
    QGridLayout* m_grid;
    std::vector<MediaTile*> m_tiles;
    MediaName m_name;
    std::optional<double> m_shape;
    int m_side = 0;
};

} // namespace thresher::gui
