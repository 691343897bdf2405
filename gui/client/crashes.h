#pragma once

#include "gui/api/trials.h"
#include "searcher/analysis/common_ground.h"

namespace thresher {

/// What a trial says about crashes.
struct TrialFate {
    TrialId id{};
    Json hparams;
    /// Why it has failed, or is being restarted; empty if it has come through.
    Message cause;
    bool isRestarting = false;
};

/// Nothing for a trial that has neither crashed nor given a result yet.
std::optional<TrialFate> fateOf(const api::TrialView& trial);

/// The trials whose causes differ only in numbers and paths.
struct CrashGroup {
    /// The first trial's.
    Message cause;
    std::vector<TrialId> trials;
    std::size_t restarting = 0;
    /// What sets them apart from the trials that have come through.
    CommonGround ground;

    /// "8 out of memory, all with batch_size 256"
    [[nodiscard]] Message headline() const;
    /// How many are being restarted, and how many like them did not crash. May be empty.
    [[nodiscard]] Message remarks() const;
};

/// The largest first. `searched` are the dotted names of the hyperparameters that vary.
std::vector<CrashGroup> crashGroupsOf(const std::vector<std::string>& searched, const std::vector<TrialFate>& fates);
std::vector<CrashGroup> crashGroupsOf(const std::vector<std::string>& searched,
                                      const std::vector<api::TrialView>& trials);

/// The script's last line if a cause has one, and else the cause without what surrounds it.
Message gistOf(const Message& cause);

} // namespace thresher
