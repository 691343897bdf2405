#pragma once

#include "common/base/ids.h"
#include "common/base/message.h"
#include "searcher/samplers/observation.h"

#include <functional>

namespace thresher::sampling {

enum class Model : std::uint8_t { Tpe, Forest, Gp };

/// All that a model is fitted to. It shares nothing that can change, so any thread may run it.
struct Fit {
    Model model = Model::Tpe;
    Layout layout;
    /// Oldest first. Some must have results.
    Observations observations;
    std::uint64_t seed = 0;
    std::size_t wanted = 1;
    /// If there are any, it chooses among these alone.
    std::vector<Place> pool;
    /// Of the config, whose space the places are in.
    int revision = 1;
};

struct Proposals {
    Model model = Model::Tpe;
    /// The most promising first. Each is new, and was chosen as if those before it were running.
    std::vector<Place> places;
    int revision = 1;
};

/// A pure function. It may give fewer than are wanted, to stay within about a second.
Proposals propose(const Fit& fit);

using Order = std::pair<ExperimentId, Fit>;
using Fitted = std::pair<ExperimentId, Proposals>;
/// Does the work, and reports what that throws. Hosts pass `logIfFails`, since the searcher has no log of its own.
using Guard = Message (*)(std::string_view task, const std::function<void()>& work);
/// For another thread. A fit that fails proposes nothing.
std::function<Fitted()> jobOf(Order order, Guard guard);

} // namespace thresher::sampling
