#pragma once

#include "gui/client/crashes.h"
#include "gui/models/leaderboard.h"

#include <QLabel>

namespace thresher::gui {

/// Of the board's trials; none if no trial has crashed.
std::vector<TrialFate> fatesOf(Leaderboard& board);
/// Filters the board to a group's trials.
void showOnly(Leaderboard& board, const CrashGroup& group);

/// The causes of an experiment's crashes, each with what its trials have in common.
class CrashList : public QWidget {
    Q_OBJECT

public:
    /// `offersLogs` gives each cause a button that emits `logWanted`.
    CrashList(Leaderboard& board, bool offersLogs);

    void setGroups(const std::vector<CrashGroup>& groups);

Q_SIGNALS:
    void filtered();
    void logWanted(thresher::TrialId trial);

private:
    struct Entry {
        QWidget* whole;
        QLabel* headline;
        QLabel* remarks;
    };

    Entry makeEntry(std::size_t index);

    Leaderboard& m_board;
    bool m_offersLogs;
    std::vector<CrashGroup> m_groups;
    std::vector<Entry> m_entries;
    QLabel* m_rest;
};

} // namespace thresher::gui
