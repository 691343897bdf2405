#pragma once

#include "gui/api/series.h"
#include "gui/master/store/database.h"

#include <span>

namespace thresher {

/// Appends points as compressed blocks. Each commit adds a short tail block to a series, and tails are merged once they
/// fill a block, grow many, or their run ends.
class MetricWriter {
public:
    explicit MetricWriter(Database& database) : m_database(database) {}

    void append(const RunId& run, const MetricsRecord& record);
    /// Replaces all of the run's points in the series.
    void replace(const RunId& run, const SeriesName& series, Points points);
    /// Hands what was appended to the database.
    void flush();
    void discard() { m_pending.clear(); }
    void mergeTails(const RunId& run);

private:
    std::optional<std::int64_t> idOf(TrialId trial, const SeriesName& series);
    /// Takes the run's last block of the series out of the database.
    Points takeLastBlock(const RunId& run, const SeriesName& series);
    void write(std::int64_t series, std::int64_t run, const Points& points, bool isLast);
    void insertBlock(std::int64_t series, std::int64_t run, std::span<const Point> points);

    Database& m_database;
    std::map<std::pair<RunId, SeriesName>, Points> m_pending;
};

} // namespace thresher
