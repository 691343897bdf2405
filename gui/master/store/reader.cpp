#include "gui/master/store/reader.h"

#include "common/serial/packing.h"
#include "common/series/block.h"
#include "gui/master/store/record_views.h"
#include "gui/master/store/records/experiment.h"
#include "gui/master/store/schema.h"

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
    for (const Block& block : blocksOf(request.trial, request.series)) {
        if (page.points.size() >= pagePoints) {
            page.next = offset;
            break;
        }
        if (offset + block.count > request.offset) {
            Points& points = page.points;
            const auto kept = std::ssize(points);
            points.reserve(points.empty() ? 0 : pagePoints + block.count);
            points = load(block, Level::All, std::move(points));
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
        page.chunks.emplace_back(unpack<LogChunk>(rows.bytes(1))).id = rows.integer(0);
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
        const auto run = unpack<Run>(row.bytes(0));
        if (run.exit && run.exit->time < request.since) {
            break;
        }
        list.runs.push_back(viewOf(run));
    }
    return list;
}

api::FileChunk Reader::read(const api::ReadCode& request) {
    Rows stored = m_database.query("SELECT body FROM experiments WHERE id = ?", request.experiment);
    if (!stored.next()) {
        refuse("experiment.unknown", {{"id", request.experiment}});
    }
    Rows row = m_database.query("SELECT bytes FROM snapshots WHERE hash = ? AND chunk = ?",
                                unpack<Experiment>(stored.bytes(0)).revision(request.revision).snapshot, request.index);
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
    for (const Block& block : blocksOf(run.trial, series)) {
        if (block.run == runKey(run)) {
            points = load(block, Level::All, std::move(points));
        }
    }
    return points;
}

Trial Reader::storedTrial(TrialId id) {
    Rows row = m_database.query("SELECT body FROM trials WHERE id = ?", id);
    return row.next() ? unpack<Trial>(row.bytes(0)) : Trial{};
}

std::vector<Reader::Block> Reader::blocksOf(TrialId trial, const SeriesName& series) {
    std::vector<Block> blocks;

    for (Rows row = m_database.query(
             R"(SELECT id, run, count, first_step, last_step, bucket_span FROM blocks
                WHERE series = (SELECT id FROM series WHERE trial = ? AND "group" = ? AND name = ?) ORDER BY run, id)",
             trial, series.group, series.name);
         row.next();) {
        const Block block{
            row.integer(0), row.integer(1), row.integer(2), {row.integer(3), row.integer(4)}, row.integer(5)};
        blocks.push_back(block);
    }
    const auto lowestStep = setFloors(trial, blocks);
    const Trial stored = storedTrial(trial);
    // A run's first step says nothing about a series that counts something else.
    const bool countsAsRuns = axisOf(stored.axes, series.name) == stored.axis;

    std::optional<std::int64_t> cut;
    auto block = blocks.rbegin();
    for (Rows row =
             m_database.query("SELECT run, resume_step, first_step FROM runs WHERE trial = ? ORDER BY run DESC", trial);
         row.next();) {
        const std::int64_t run = row.integer(0);
        if (attemptOf(run) <= stored.voidAttempts) {
            cut = StepRange{}.first;
        }
        for (; block != blocks.rend() && block->run == run; ++block) {
            block->cut = cut;
            const auto divides = [&](std::optional<std::int64_t> step) {
                return step > block->steps.first && step <= block->steps.last;
            };
            block->isCut = divides(cut) || divides(block->floor);
        }
        if (const auto lowest = lowestStep.find(run); lowest != lowestStep.end()) {
            cut = std::min(cut.value_or(lowest->second), lowest->second);
        } else if (const auto first = row.optionalInteger(2); first && countsAsRuns) {
            const auto kept = std::max(*first, row.optionalInteger(1).value_or(*first));
            if (kept < cut.value_or(StepRange{}.last)) {
                cut = kept + 1;
            }
        }
    }
    return blocks;
}

std::map<std::int64_t, std::int64_t> Reader::setFloors(TrialId trial, std::vector<Block>& blocks) {
    std::map<std::int64_t, std::int64_t> lowestStep;
    std::optional<std::int64_t> highest;
    auto block = blocks.begin();
    for (Rows row = m_database.query("SELECT run, resume_step FROM runs WHERE trial = ? ORDER BY run", trial);
         row.next();) {
        // A series may count in another unit than checkpoints do, and then goes on where it had stopped.
        std::optional<std::int64_t> floor = highest ? row.optionalInteger(1) : std::nullopt;
        if (floor && floor > highest) {
            floor = *highest + 1;
        }
        for (; block != blocks.end() && block->run == row.integer(0); ++block) {
            highest = std::max(highest.value_or(block->steps.last), block->steps.last);
            std::int64_t lowest = block->steps.first;
            if (floor > lowest) {
                block->floor = floor;
                lowest = block->steps.last;
                for (const Point& point : floor < lowest ? load(*block, Level::All) : Points()) {
                    lowest = point.step >= floor ? std::min(lowest, point.step) : lowest;
                }
            }
            if (lowest >= floor) {
                std::int64_t& ofRun = lowestStep.try_emplace(block->run, lowest).first->second;
                ofRun = std::min(ofRun, lowest);
            }
        }
    }
    return lowestStep;
}

Points Reader::load(const Block& block, Level level, Points points) {
    static constexpr std::array statements{"SELECT coarse FROM blocks WHERE id = ?",
                                           "SELECT fine FROM blocks WHERE id = ?",
                                           "SELECT points FROM blocks WHERE id = ?"};
    for (Rows row = m_database.query(statements.at(static_cast<std::size_t>(level)), block.id); row.next();) {
        decodeBlock(row.bytes(0), points);
    }
    return points;
}

} // namespace thresher
