#include "gui/master/fleet/gpu_history.h"

#include <algorithm>
#include <cmath>

namespace thresher {
namespace {

constexpr Millis historySpan = 3'600'000;

void extendTrace(api::GpuTrace& trace, const GpuStatus& gpu, Millis now) {
    const auto known = [](std::optional<int> value) { return value ? static_cast<float>(*value) : NAN; };
    trace.times.push_back(now);
    trace.utilization.push_back(known(gpu.utilization));
    trace.temperature.push_back(known(gpu.temperature));
    trace.memoryPercent.push_back(
        gpu.memory > 0 ? 100 * static_cast<float>(gpu.usedMemory) / static_cast<float>(gpu.memory) : NAN);
    const auto old =
        std::ranges::find_if(trace.times, [&](Millis time) { return now - time <= historySpan; }) - trace.times.begin();
    trace.times.erase(trace.times.begin(), trace.times.begin() + old);
    for (Packed<float>* column : {&trace.utilization, &trace.temperature, &trace.memoryPercent}) {
        column->erase(column->begin(), column->begin() + old);
    }
}

} // namespace

void extendGpuHistory(api::GpuHistory& history, const std::vector<GpuStatus>& gpus, Millis now) {
    for (const GpuStatus& gpu : gpus) {
        extendTrace(history.traces[gpu.uuid], gpu, now);
    }
}

} // namespace thresher
