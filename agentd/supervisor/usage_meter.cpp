#include "agentd/supervisor/usage_meter.h"

#include "common/os/clock.h"

#include <cmath>

namespace thresher {
namespace {

constexpr Millis timeToFirstSample = 3000;
constexpr Millis timeBetweenSamples = 10'000;

} // namespace

void UsageMeter::start(std::string mark) {
    m_mark = std::move(mark);
    m_began = m_last.time = steadyClock();
    m_due = m_began + timeToFirstSample;
}

void UsageMeter::watch(std::optional<int> pid) {
    if (!pid) {
        m_due.reset();
        return;
    }
    m_watched = *pid;
    // Its time so far is not the run's.
    m_last = {steadyClock(), usageOfProcesses(m_watched, {}), m_watched};
}

void UsageMeter::noteGpus(std::optional<double> percent, double megabytes) {
    m_gpus = {percent, megabytes, steadyClock()};
}

void UsageMeter::tend(Recorder& recorder) {
    if (m_sampling.valid() && m_sampling.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        // A sandbox may hide /proc, which is no reason to end the run.
        std::ignore = errorOf([&] { record(m_sampling.get(), recorder); });
    }
    if (!m_sampling.valid() && m_due.value_or(INT64_MAX) <= steadyClock()) {
        m_due = steadyClock() + timeBetweenSamples;
        m_sampling = std::async(std::launch::async | std::launch::deferred, [watched = m_watched, mark = m_mark] {
            return Sample{steadyClock(), usageOfProcesses(watched, mark), watched};
        });
    }
}

void UsageMeter::record(const Sample& sample, Recorder& recorder) {
    if (sample.watched != m_last.watched || sample.time <= m_last.time) {
        return;
    }
    const Sample before = std::exchange(m_last, sample);
    const double seconds = static_cast<double>(sample.time - before.time) / 1000;
    // A process that nobody of the run has waited for takes its time along.
    const double cores = std::max(0.0, sample.usage.cpuSeconds - before.usage.cpuSeconds) / seconds;
    std::vector<std::string> names{"cpu_cores", "memory_mb"};
    std::vector values{std::round(cores * 100) / 100, std::round(static_cast<double>(sample.usage.bytes) / 1e6)};
    if (m_gpus && sample.time - m_gpus->time < 3 * timeBetweenSamples) {
        names.emplace_back("gpu_memory_mb");
        values.push_back(std::round(m_gpus->megabytes));
        if (m_gpus->percent) {
            names.emplace_back("gpu_percent");
            values.push_back(*m_gpus->percent);
        }
    }
    recorder.addMetrics(machineGroup, names, (sample.time - m_began) / 1000, wallClock(), values);
}

} // namespace thresher
