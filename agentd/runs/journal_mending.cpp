#include "agentd/runs/journal_mending.h"

#include <algorithm>
#include <set>

namespace thresher {
namespace {

/// What the sound records of a journal say that its run has saved.
struct JournalledSaves {
    std::set<std::string> uuids;
    /// Of the first checkpoint after the damage. A later one was not lost there.
    std::optional<std::int64_t> nextSteps;
};

JournalledSaves savesIn(RunTable& runs, const RunId& run, std::int64_t damageEnd) {
    JournalledSaves saves;
    for (JournalSlice slice = runs.readJournal(run, 0); !slice.records.empty();
         slice = runs.readJournal(run, slice.end)) {
        for (const Record& record : decodeRecords(slice.records)) {
            if (const auto* checkpoint = std::get_if<CheckpointRecord>(&record)) {
                saves.uuids.insert(checkpoint->uuid);
                if (slice.end > damageEnd && !saves.nextSteps) {
                    saves.nextSteps = checkpoint->steps;
                }
            } else if (const auto* outputs = std::get_if<OutputsRecord>(&record)) {
                saves.uuids.insert(outputs->uuid);
            }
        }
    }
    return saves;
}

bool endsInLoss(const JournalSlice& slice) {
    const auto exit = slice.records.empty() ? std::nullopt : decodeExit(slice.records.back().view());
    return exit && exit->outcome == ExitRecord::Outcome::Lost;
}

} // namespace

JournalSlice readMendedJournal(const Machine& machine, const RunId& run, std::int64_t position) {
    JournalSlice slice = machine.runs.readJournal(run, position);
    // A lost run may have stored what its journal does not tell of, and would otherwise stay on the disk for ever.
    const bool isLost = !slice.isDamaged && endsInLoss(slice);
    if (!slice.isDamaged && !isLost) {
        return slice;
    }
    // The disk first: what a live run saves after that is then either in its journal, or not listed.
    std::vector<away::FoundCheckpoint> lost = machine.files.checkpoints();
    const JournalledSaves saves = savesIn(machine.runs, run, slice.end);
    std::erase_if(lost, [&](const away::FoundCheckpoint& found) {
        const bool isMedia = found.outputs && !found.outputs->media.empty();
        const bool comesLater = !isMedia && saves.nextSteps && (found.outputs || found.record.steps > *saves.nextSteps);
        return found.run != run || saves.uuids.contains(found.record.uuid) || comesLater;
    });
    std::ranges::sort(lost, {}, [](const away::FoundCheckpoint& found) {
        return std::tuple(found.outputs.has_value(), found.record.steps, found.record.time);
    });
    for (auto& [owner, record, outputs] : lost) {
        // The points before it may be gone too, and only a run from further back reports them again.
        record.isResumable = record.isResumable && !isLost;
        slice.records.emplace(slice.records.end() - (isLost ? 1 : 0),
                              outputs ? encodeRecord(OutputsRecord{record.uuid, record.time, *outputs, record.files})
                                      : encodeRecord(record));
        slice.isDamaged = true;
    }
    return slice;
}

} // namespace thresher
