#pragma once

#include "gui/master/store/block_reader.h"

namespace thresher {

/// A place in a trial's course, by step or by time.
struct CourseLimit {
    std::int64_t limit = 0;
    bool isTime = false;

    [[nodiscard]] bool admits(const Point& point) const { return (isTime ? point.time : point.step) <= limit; }
};

/// Makes the point the summary's last.
void addToSummary(MetricSummary& summary, const Point& point);

/// Reads single values of true curves, mostly from their blocks' outlines.
class SummaryReader {
public:
    SummaryReader(Database& database, const ReadContext& context) : m_blocks(database, context) {}

    api::Values read(const api::GetValuesAt& request);

    /// Without `atBest`. Nothing for a curve without points.
    std::optional<MetricSummary> summaryOf(TrialId trial, const SeriesName& series);
    /// The last to have been reported, of the points up to there.
    std::optional<Point> lastUpTo(TrialId trial, const SeriesName& series, CourseLimit limit);

private:
    using Block = BlockReader::Block;

    std::optional<Point> lastOf(const std::vector<Block>& blocks, CourseLimit limit);
    /// With the block's lowest and highest true point.
    Points outlineOf(const Block& block);
    Points truePointsOf(const Block& block);

    BlockReader m_blocks;
};

} // namespace thresher
