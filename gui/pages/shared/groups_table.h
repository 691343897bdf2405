#pragma once

#include "gui/look/plain_table.h"
#include "gui/models/trial_groups.h"

#include <QTreeWidget>

namespace thresher::gui {

/// Lists groups of trials with their statistics.
class GroupsTable : public QTreeWidget {
    Q_OBJECT

public:
    /// It lists no more. `plainTable` has them all.
    static constexpr int mostListed = 500;

    GroupsTable();

    void setGroups(std::vector<TrialGroup> groups);
    [[nodiscard]] PlainTable plainTable() const;

Q_SIGNALS:
    /// Those of the groups that the user has selected.
    void trialsPicked(const std::set<thresher::TrialId>& trials);

private:
    [[nodiscard]] PlainTable tableOf(bool isForFile) const;

    std::vector<TrialGroup> m_groups;
};

} // namespace thresher::gui
