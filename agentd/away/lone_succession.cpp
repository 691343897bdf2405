#include "agentd/away/lone_succession.h"

#include <algorithm>
#include <ranges>

namespace thresher::away {
namespace {

/// The plan may lack a set that the master has already heard of, so the disk is asked.
std::vector<std::string> outputsOfRun(const RunId& run, const std::vector<FoundCheckpoint>& held) {
    std::vector<std::string> sets;
    for (const FoundCheckpoint& found : held) {
        if (found.run == run && found.record.isOutputFolder) {
            sets.insert(sets.begin(), found.record.uuid);
        } else if (found.run == run && found.outputs && found.outputs->media.empty()) {
            sets.push_back(found.record.uuid);
        }
    }
    return sets;
}

} // namespace

void releaseSuccessor(LoneSearch& successor, const LoneSearch& before, const Machine& machine) {
    const auto trials = std::views::values(before.plan.trials);
    const bool awaitsAnswer = before.plan.terms.hasQuestion && successor.engine.config().takesCheckpoint;
    if (successor.hasAskedDisk || trials.size() != 1 || !trials.front().hasSucceeded || awaitsAnswer) {
        return;
    }
    successor.hasAskedDisk = true;
    const HeldTrial& trial = trials.front();
    const ExperimentConfig& config = successor.engine.config();
    const std::vector<FoundCheckpoint> held = machine.files.checkpoints();
    Inheritance inheritance{.sharedFolder = before.engine.config().sharedFolder};
    if (config.takesCheckpoint) {
        inheritance.checkpoint = before.checkpoints.bestOf(trial);
        const auto isIt = [&](const FoundCheckpoint& found) { return found.record.uuid == inheritance.checkpoint; };
        if (std::ranges::none_of(held, isIt)) {
            return;
        }
    }
    if (config.takesOutputs) {
        inheritance.outputs = outputsOfRun(trial.runs.back().id, held);
        if (inheritance.outputs.empty()) {
            return;
        }
    }
    successor.plan.terms.spec.inheritance = std::move(inheritance);
    successor.plan.terms.awaits.reset();
    successor.trials.markTermsChanged();
}

} // namespace thresher::away
