#include "gui/master/store/metric_writer.h"

#include "common/series/block.h"
#include "common/series/reduce.h"
#include "gui/master/store/schema.h"

#include <set>

namespace thresher {
namespace {

constexpr std::int64_t mostTails = 32;

} // namespace

void MetricWriter::append(const RunId& run, const MetricsRecord& record) {
    for (std::size_t column = 0; column < record.names.size(); ++column) {
        const SeriesName series{record.group, record.names[column]};
        Points& points = m_pending[{run, series}];
        if (record.replaces && points.empty()) {
            points = takeLastBlock(run, series);
        }
        if (record.replaces && !points.empty() && points.back().step == record.steps.front()) {
            points.pop_back();
        }
        for (std::size_t row = 0; row < record.steps.size(); ++row) {
            points.push_back(
                {record.steps[row], record.times[row], record.values[(row * record.names.size()) + column]});
        }
    }
}

void MetricWriter::replace(const RunId& run, const SeriesName& series, Points points) {
    m_database.run("DELETE FROM blocks WHERE series = ? AND run = ?", idOf(run.trial, series), runKey(run));
    m_pending[{run, series}] = std::move(points);
}

void MetricWriter::flush() {
    for (const auto& [key, points] : std::exchange(m_pending, {})) {
        const auto& [run, series] = key;
        auto id = idOf(run.trial, series);
        if (!id) {
            id = m_database.integer(R"(INSERT INTO series (trial, "group", name) VALUES (?, ?, ?) RETURNING id)",
                                    run.trial, series.group, series.name);
        }
        write(id.value_or(0), runKey(run), points, false);
    }
}

void MetricWriter::mergeTails(const RunId& run) {
    flush();
    for (Rows series = m_database.query("SELECT id FROM series WHERE trial = ?", run.trial); series.next();) {
        write(series.integer(0), runKey(run), {}, true);
    }
}

std::optional<std::int64_t> MetricWriter::idOf(TrialId trial, const SeriesName& series) {
    return m_database.integer(R"(SELECT id FROM series WHERE trial = ? AND "group" = ? AND name = ?)", trial,
                              series.group, series.name);
}

Points MetricWriter::takeLastBlock(const RunId& run, const SeriesName& series) {
    Points points;
    for (Rows last = m_database.query(
             "DELETE FROM blocks WHERE id = (SELECT max(id) FROM blocks WHERE series = ? AND run = ?) RETURNING points",
             idOf(run.trial, series), runKey(run));
         last.next();) {
        decodeBlock(last.bytes(0), points);
    }
    return points;
}

void MetricWriter::write(std::int64_t series, std::int64_t run, const Points& points, bool isLast) {
    std::set<std::int64_t> tails;
    std::int64_t total = std::ssize(points);
    for (Rows tail = m_database.query("SELECT id, count FROM blocks WHERE series = ? AND run = ? AND count < ?", series,
                                      run, blockPoints);
         tail.next();) {
        tails.insert(tail.integer(0));
        total += tail.integer(1);
    }
    Points merged;
    if (total >= blockPoints || std::ssize(tails) >= (isLast ? 2 : mostTails)) {
        for (const std::int64_t id : tails) {
            for (Rows tail = m_database.query("DELETE FROM blocks WHERE id = ? RETURNING points", id); tail.next();) {
                decodeBlock(tail.bytes(0), merged);
            }
        }
    }
    merged.insert(merged.end(), points.begin(), points.end());
    for (std::int64_t start = 0; start < std::ssize(merged); start += blockPoints) {
        insertBlock(series, run, std::span(merged).subspan(start, std::min(blockPoints, std::ssize(merged) - start)));
    }
}

void MetricWriter::insertBlock(std::int64_t series, std::int64_t run, std::span<const Point> points) {
    std::string coarse;
    std::string fine;
    double bucketSpan = 0;
    if (points.size() > bucketPoints) {
        coarse = encodeBlock(summarise(points, points.size()));
        fine = encodeBlock(summarise(points, bucketPoints));
        for (std::size_t start = 0; start < points.size(); start += bucketPoints) {
            const auto bucket = points.subspan(start, std::min(bucketPoints, points.size() - start));
            bucketSpan = std::max(bucketSpan, rangeOf(bucket).span());
        }
    }
    const StepRange range = rangeOf(points);
    m_database.run("INSERT INTO blocks VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", series, run, std::ssize(points),
                   range.first, range.last, static_cast<std::int64_t>(std::min(bucketSpan, 9e18)), Blob{coarse},
                   Blob{fine}, Blob{encodeBlock(points)});
}

} // namespace thresher
