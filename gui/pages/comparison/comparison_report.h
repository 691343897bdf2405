#pragma once

#include "gui/pages/comparison/groups_pane.h"
#include "gui/pages/report/report.h"

namespace thresher::gui {

/// A curve for each group, or without groups for each trial.
std::vector<CurveContent::Source> sourcesOf(const ComparedTrials& trials);
/// The requests for these trials' metrics.
std::vector<api::ListSeries> seriesListsOf(const ComparedTrials& trials);

/// The comparison as its page has it.
Report reportOf(const ComparedTrials& trials, const GroupsPane& groups, const ViewState& view);

} // namespace thresher::gui
