#pragma once

#include "gui/pages/media/media_tile.h"

#include <QDialog>

namespace thresher::gui {

class StepBar;

/// One tile of a board at full size. It only shows: the board says what, and hears where the user wants to go.
class MediaViewer : public QDialog {
    Q_OBJECT

public:
    MediaViewer(ContentCache& cache, QWidget* board);

    [[nodiscard]] MediaTile& tile() const { return *m_tile; }
    [[nodiscard]] StepBar& steps() const { return *m_steps; }

Q_SIGNALS:
    /// -1 for the tile before this one, and 1 for the one after.
    void neighbourWanted(int direction);

private:
    MediaTile* m_tile;
    StepBar* m_steps;
};

} // namespace thresher::gui
