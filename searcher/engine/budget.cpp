#include "searcher/engine/budget.h"

#include <algorithm>
#include <cmath>

namespace thresher {

Budget Budget::of(const SearcherConfig& searcher, Millis now, Millis activeMillis) {
    constexpr double millisPerHour = 3.6e6;
    Budget budget;
    if (searcher.budgetHours) {
        budget.deadline = now - activeMillis + std::llround(*searcher.budgetHours * millisPerHour);
    }
    if (searcher.budgetGpuHours) {
        budget.slotMillis = std::llround(*searcher.budgetGpuHours * millisPerHour);
    }
    return budget;
}

std::optional<Budget::Limit> Budget::spent(Millis now, Millis usedSlotMillis) const {
    if (deadline && now >= *deadline) {
        return Limit::Hours;
    }
    if (slotMillis && usedSlotMillis >= *slotMillis) {
        return Limit::GpuHours;
    }
    return std::nullopt;
}

Millis slotMillisOf(const ExperimentConfig& config, Millis duration) {
    return std::max<Millis>(0, duration) * std::max(1, config.slotsPerTrial);
}

} // namespace thresher
