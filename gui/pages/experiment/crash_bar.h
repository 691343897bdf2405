#pragma once

#include "gui/client/crashes.h"
#include "gui/models/app_context.h"
#include "gui/models/leaderboard.h"

#include <QWidget>

namespace thresher::gui {

class Chip;
class CrashList;
class Refresher;

/// The commonest cause of an experiment's crashes in one line, and all causes behind a button. Empty without any.
class CrashBar : public QWidget {
    Q_OBJECT

public:
    CrashBar(AppContext& app, Leaderboard& board);

private:
    void load();
    void setGroups(std::vector<CrashGroup> groups);
    void showCauses();

    Leaderboard& m_board;
    Refresher* m_refresher;
    Chip* m_first;
    Chip* m_all;
    CrashList* m_list;
    QWidget* m_popup;
    std::vector<CrashGroup> m_groups;
    /// The trials that were being restarted at the last look. One that waits for a slot gives that as its reason.
    std::map<TrialId, TrialFate> m_restarting;
};

} // namespace thresher::gui
