#pragma once

#include "gui/client/client.h"

namespace thresher::gui {

/// What tells the experiments of one config from all others.
struct ConfigKin {
    std::string name;
    std::string codeFolder;
    std::optional<ExperimentId> forkOf;
    std::string metric;
    bool smallerIsBetter = true;
    bool operator==(const ConfigKin&) const = default;
};

struct EarlierResult {
    api::ExperimentView experiment;
    /// That of its best trial; empty if there is none.
    std::string checkpoint;
};

/// The three best of the experiments that have the config's name or folder, or that it was forked from. Those with
/// another objective come last, the newest first. `experiments` are the newest first.
std::vector<EarlierResult> bestResultsOf(const ConfigKin& kin, const std::vector<api::ExperimentView>& experiments,
                                         Client& client);

} // namespace thresher::gui
