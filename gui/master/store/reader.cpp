#include "gui/master/store/reader.h"

#include "common/serial/packing.h"
#include "gui/master/store/record_views.h"
#include "gui/master/store/records/experiment.h"
#include "gui/master/store/schema.h"
#include "gui/master/store/stored_rows.h"

#include <algorithm>

namespace thresher {
namespace {

constexpr std::size_t pagePoints = std::size_t{1} << 16U;
constexpr std::size_t pageBytes = std::size_t{1} << 20U;

} // namespace

api::SeriesList Reader::read(const api::ListSeries& request) {
    Rows rows =
        request.trial
            ? m_database.query(R"(SELECT "group", name FROM series WHERE trial = ? ORDER BY 1, 2)", *request.trial)
            : m_database.query(R"(SELECT DISTINCT "group", name FROM series JOIN trials ON trials.id = trial
                                          WHERE experiment = ? ORDER BY 1, 2)",
                               request.experiment);
    api::SeriesList list;
    while (rows.next()) {
        list.series.push_back({std::string(rows.bytes(0)), std::string(rows.bytes(1))});
    }
    return list;
}

api::PointPage Reader::read(const api::GetPoints& request) {
    // The offset counts stored points, so it stays right when tails are merged between two pages.
    api::PointPage page;
    std::int64_t offset = 0;
    for (const Block& block : m_blocks.blocksOf(request.trial, request.series)) {
        if (page.points.size() >= pagePoints) {
            page.next = offset;
            break;
        }
        if (offset + block.count > request.offset) {
            Points& points = page.points;
            const auto kept = std::ssize(points);
            points.reserve(points.empty() ? 0 : pagePoints + block.count);
            points = m_blocks.load(block, Level::All, std::move(points));
            const auto sent = std::clamp<std::int64_t>(request.offset - offset, 0, std::ssize(points) - kept);
            points.erase(points.begin() + kept, points.begin() + kept + sent);
            if (block.cut || block.floor || request.superseded) {
                const auto isUnwanted = [&](const Point& one) {
                    return block.isTrueAt(one.step) == request.superseded;
                };
                points.erase(std::remove_if(points.begin() + kept, points.end(), isUnwanted), points.end());
            }
        }
        offset += block.count;
    }
    page.losses = m_blocks.takeLosses();
    return page;
}

api::LogPage Reader::read(const api::GetLogs& request) {
    Rows rows = m_database.query(
        request.fromEnd ? "SELECT id, body FROM logs WHERE trial = ? AND id > ? AND id < ? ORDER BY id DESC"
                        : "SELECT id, body FROM logs WHERE trial = ? AND id > ? AND id < ? ORDER BY id",
        request.trial, request.after, request.before);
    api::LogPage page;
    std::size_t bytes = 0;
    for (; bytes < pageBytes && rows.next(); bytes += rows.bytes(1).size()) {
        page.chunks.emplace_back(logChunkOfRow(rows.bytes(1))).id = rows.integer(0);
    }
    page.isPartial = bytes >= pageBytes && rows.next();
    if (request.fromEnd) {
        std::ranges::reverse(page.chunks);
    }
    return page;
}

api::Runs Reader::read(const api::ListRuns& request) {
    constexpr std::size_t mostRuns = 5000;
    api::Runs list;
    // Saving a run replaces its row, so rows stand in the order of their last change.
    for (Rows row = m_database.query("SELECT body FROM runs ORDER BY is_live DESC, rowid DESC");
         list.runs.size() < mostRuns && row.next();) {
        const auto run = unpackRow<Run>(row.bytes(0));
        if (run && run->exit && run->exit->time < request.since) {
            break;
        }
        if (run) {
            list.runs.push_back(viewOf(*run));
        }
    }
    return list;
}

api::FileChunk Reader::read(const api::ReadCode& request) {
    Rows stored = m_database.query("SELECT body FROM experiments WHERE id = ?", request.experiment);
    if (!stored.next()) {
        refuse("experiment.unknown", {{"id", request.experiment}});
    }
    const auto experiment = unpackRow<Experiment>(stored.bytes(0));
    if (!experiment) {
        fail("check.damaged", {{"what", "Experiment " + displayText(request.experiment)}});
    }
    Rows row = m_database.query("SELECT bytes FROM snapshots WHERE hash = ? AND chunk = ?",
                                experiment->revision(request.revision).snapshot, request.index);
    return {row.next() ? Bytes(row.bytes(0)) : Bytes()};
}

Points Reader::trueCurve(TrialId trial, const SeriesName& series) {
    Points points;
    for (std::optional<std::int64_t> offset = 0; offset;) {
        const api::PointPage page = read(api::GetPoints{.trial = trial, .series = series, .offset = *offset});
        points.insert(points.end(), page.points.begin(), page.points.end());
        offset = page.next;
    }
    return points;
}

Points Reader::pointsOf(const RunId& run, const SeriesName& series) {
    Points points;
    for (const Block& block : m_blocks.blocksOf(run.trial, series)) {
        if (block.run == runKey(run)) {
            points = m_blocks.load(block, Level::All, std::move(points));
        }
    }
    return points;
}

} // namespace thresher
