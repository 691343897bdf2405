#pragma once

#include "common/series/statistics.h"
#include "gui/look/column_text.h"

namespace thresher::gui {

struct GroupMember {
    TrialId trial{};
    /// Its cells in the columns that make the groups.
    std::vector<Json> cells;
    /// At the length at which all are compared; nothing if it has not come that far.
    std::optional<double> value;
    bool hasFailed = false;
    /// Its curve ends in a value that is not finite, at whatever length.
    bool endsDiverged = false;
};

struct TrialGroup {
    QString name;
    std::vector<TrialId> trials;
    /// Of the finite values.
    Spread spread;
    /// The name with numbers as files have them.
    QString plainName;
    QColor colour;

    /// How many have a value. The four numbers below are of those, and count one that is not finite as the worst.
    std::int64_t reached = 0;
    double best = NAN;
    double median = NAN;
    double lowerQuartile = NAN;
    double upperQuartile = NAN;
    std::int64_t failed = 0;
    /// Not finite, or worse than the median of all trials by ten times both that median and their spread.
    std::int64_t diverged = 0;
};

/// Best median first. With `cutsRanges`, a single column of more than a dozen numbers gives five ranges with equally
/// many trials.
std::vector<TrialGroup> groupsOf(const std::vector<GroupMember>& members, const std::vector<api::TrialColumn>& columns,
                                 const ColumnTitles& titles, bool smallerIsBetter, bool cutsRanges);

} // namespace thresher::gui
