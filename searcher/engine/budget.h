#pragma once

#include "common/config/experiment_config.h"

namespace thresher {

/// What a search may spend. An agent's plan has the same deadline as its master, and a share of the slot time.
struct Budget {
    enum class Limit : std::uint8_t { Hours, GpuHours };

    std::optional<Millis> deadline;
    std::optional<Millis> slotMillis;

    /// The whole budget of a search that has been active for `activeMillis` by `now`.
    static Budget of(const SearcherConfig& searcher, Millis now, Millis activeMillis);

    /// The limit that is reached, if any.
    [[nodiscard]] std::optional<Limit> spent(Millis now, Millis usedSlotMillis) const;
};

/// What a run of that duration takes from the budget. One without slots counts as one slot.
Millis slotMillisOf(const ExperimentConfig& config, Millis duration);

} // namespace thresher
