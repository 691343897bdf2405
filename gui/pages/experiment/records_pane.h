#pragma once

#include "gui/charts/plot.h"
#include "gui/look/widgets.h"
#include "gui/models/leaderboard.h"
#include "gui/session/refresher.h"

class QCheckBox;

namespace thresher::gui {

class Placeholder;

/// The best result so far against the time since the experiment began, over a dot for each trial's own best.
class RecordsPane : public Card {
    Q_OBJECT

public:
    RecordsPane(Session& session, Leaderboard& board);

private:
    void draw();

    Leaderboard& m_board;
    Plot* m_plot;
    QCheckBox* m_isLog;
    Placeholder* m_placeholder;
    Refresher* m_refresher;
    api::Records m_records;
};

} // namespace thresher::gui
