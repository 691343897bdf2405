#include "gui/master/store/block_reader.h"

#include "common/series/block.h"
#include "gui/master/store/stored_rows.h"

#include <algorithm>

namespace thresher {
namespace {

Message lossOfBlock(Database& database, std::int64_t block) {
    Rows row = database.query(R"(SELECT trial, "group" || '/' || name, count, first_step, last_step
                                 FROM blocks JOIN series ON series.id = series WHERE blocks.id = ?)",
                              block);
    row.next();
    return {"store.lost_points",
            {{"trial", row.integer(0)},
             {"name", row.bytes(1)},
             {"count", row.integer(2)},
             {"first", row.integer(3)},
             {"last", row.integer(4)}}};
}

} // namespace

std::vector<BlockReader::Block> BlockReader::blocksOf(TrialId trial, const SeriesName& series) {
    std::vector<Block> blocks;

    for (Rows row = m_database.query(
             R"(SELECT id, run, count, first_step, last_step, bucket_span, coarse FROM blocks
                WHERE series = (SELECT id FROM series WHERE trial = ? AND "group" = ? AND name = ?) ORDER BY run, id)",
             trial, series.group, series.name);
         row.next();) {
        blocks.push_back({row.integer(0),
                          row.integer(1),
                          row.integer(2),
                          {row.integer(3), row.integer(4)},
                          row.integer(5),
                          std::string(row.bytes(6))});
    }
    addRecentPoints(trial, series, blocks);
    const auto lowestStep = setFloors(trial, blocks);
    const Trial& stored = storedTrial(trial);
    // A run's first step says nothing about a series that counts something else.
    const bool countsAsRuns = axisOf(stored.axes, series.group, series.name) == stored.axis;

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

Points BlockReader::load(const Block& block, Level level, Points points) {
    if (block.recent) {
        points.insert(points.end(), block.recent->begin(), block.recent->end());
        return points;
    }
    const auto decodes = [&](std::string_view bytes) { return !errorOf([&] { decodeBlock(bytes, points); }); };
    const auto loads = [&](const char* statement) {
        Rows row = m_database.query(statement, block.id);
        return row.next() && decodes(row.bytes(0));
    };
    if ((level == Level::Coarse && decodes(block.coarse)) ||
        (level == Level::Fine && loads("SELECT fine FROM blocks WHERE id = ?")) ||
        loads("SELECT points FROM blocks WHERE id = ?")) {
        return points;
    }
    m_damaged.insert(block.id);
    return points;
}

std::vector<Message> BlockReader::takeLosses() {
    std::vector<Message> losses;
    for (const std::int64_t block : std::exchange(m_damaged, {})) {
        losses.push_back(lossOfBlock(m_database, block));
    }
    return losses;
}

const Trial& BlockReader::storedTrial(TrialId id) {
    std::optional<Trial>& last = *m_context.lastTrial;
    if (last && last->id == id) {
        return *last;
    }
    Rows row = m_database.query("SELECT body FROM trials WHERE id = ?", id);
    return last.emplace(row.next() ? trialOfRow(m_database, id, row.bytes(0)) : Trial{});
}

void BlockReader::addRecentPoints(TrialId trial, const SeriesName& series, std::vector<Block>& blocks) const {
    for (RecentPoints& recent : m_context.recentPointsOf(trial, series)) {
        const auto ofRun = std::ranges::equal_range(blocks, recent.run, {}, &Block::run);
        if (ofRun.empty() || ofRun.back().id <= recent.lastBlock) {
            Block block{.run = recent.run, .count = std::ssize(recent.points), .steps = rangeOf(recent.points)};
            block.recent = std::make_shared<const Points>(std::move(recent.points));
            blocks.insert(ofRun.end(), std::move(block));
        }
    }
}

std::map<std::int64_t, std::int64_t> BlockReader::setFloors(TrialId trial, std::vector<Block>& blocks) {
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

std::vector<Message> lostPointsIn(Database& database) {
    std::vector<Message> losses;
    Points points;
    for (Rows row = database.query("SELECT id, points FROM blocks"); row.next(); points.clear()) {
        if (errorOf([&] { decodeBlock(row.bytes(1), points); })) {
            losses.push_back(lossOfBlock(database, row.integer(0)));
        }
    }
    return losses;
}

} // namespace thresher
