#pragma once

#include "gui/api/api.h"

#include <QWidget>

class QGridLayout;

namespace thresher::gui {

/// A tile for each GPU of a server, or for each of its CPU slots: whose it is, and how busy, full and warm.
class SlotTiles : public QWidget {
    Q_OBJECT

public:
    SlotTiles();

    /// `slots` may hold those of other agents too. `experiments` has the name of each trial's.
    void setAgent(const api::AgentView& agent, const std::vector<api::SlotView>& slots,
                  const std::map<TrialId, QString>& experiments);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    class Tile;

    Tile& tileAt(std::size_t index);
    void arrange();

    QGridLayout* m_grid;
    std::vector<Tile*> m_tiles;
};

} // namespace thresher::gui
