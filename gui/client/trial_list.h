#pragma once

#include "gui/client/client.h"

namespace thresher {

/// In pages, since the summaries of many trials would not fit one message.
inline std::vector<api::TrialView> listTrials(Client& client, ExperimentId experiment) {
    constexpr std::int64_t page = 250;
    std::vector<api::TrialView> trials;
    for (std::int64_t offset = 0; offset == std::ssize(trials); offset += page) {
        std::ranges::move(client.call(api::ListTrials{experiment, offset, page}).trials, std::back_inserter(trials));
    }
    return trials;
}

} // namespace thresher
