#pragma once

#include "gui/charts/figure.h"
#include "gui/client/client.h"

namespace thresher::gui {

/// How a chart wants its curves.
struct TraceQuery {
    SeriesName series;
    bool isByTime = false;
    double smoothing = 0;
    bool isLog = false;
    int columns = 1000;
    bool operator==(const TraceQuery&) const = default;
};

/// The curve of one trial, or the middle of a group.
struct TraceSlot {
    std::vector<TrialId> trials;
    bool isGroup = false;
    /// At the resolution of the whole chart. Null while it has to be loaded.
    std::shared_ptr<const Trace> whole;
    /// The same, with the part that has been zoomed to in full resolution. So panning and zooming out never show a
    /// hole.
    std::shared_ptr<const Trace> shown;
    /// Where x is not what the series counts.
    std::optional<api::Ruler> ruler;
};

/// Fills in each slot. It blocks, so it is for another thread.
void loadTraces(Client& client, const TraceQuery& query, const std::optional<Extent>& zoom,
                std::vector<TraceSlot>& slots);

/// Every point of those trials' true curves, as CSV with a header. Times are seconds since 1970.
void writePoints(Client& client, const std::vector<TrialId>& trials, const std::vector<SeriesName>& series,
                 std::ostream& out);

} // namespace thresher::gui
