#pragma once

#include "gui/models/comparison.h"
#include "gui/models/trial_groups.h"
#include "gui/pages/comparison/side_by_side.h"

namespace thresher::gui {

/// Puts the compared trials into the groups that the user has chosen. It keeps what it needs, so any thread may use it.
class ComparedGroups {
    Q_DECLARE_TR_FUNCTIONS(ComparedGroups)

public:
    using Choices = std::vector<std::pair<QString, Comparison::Grouping>>;

    ComparedGroups(const std::vector<ComparedTrial>& trials, const Comparison& comparison);

    /// None without a grouping. Their statistics are those of `values`.
    [[nodiscard]] std::vector<TrialGroup> groups(const std::map<TrialId, double>& values = {},
                                                 bool smallerIsBetter = true) const;

    /// The present grouping and those that would tell something of these trials, each with its label.
    static Choices choicesFor(const std::vector<ComparedTrial>& trials, const Comparison& comparison);
    /// The stored one, unless its groups have left.
    static Comparison::Grouping groupingOf(const Comparison& comparison);

private:
    ColumnTitles m_titles;
    std::vector<api::TrialColumn> m_columns;
    std::vector<GroupMember> m_members;
    /// Each member's one cell is its group's whole name.
    bool m_isByName = false;
    bool m_cutsRanges = false;
};

} // namespace thresher::gui
