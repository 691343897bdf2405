#include "agentd/host/devices.h"

#include <algorithm>
#include <sstream>

#include <sched.h>

namespace thresher {
namespace {

int usableCores() {
    cpu_set_t allowed;
    return ::sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

} // namespace

Devices Devices::of(const std::vector<GpuReading>& installed) {
    Devices devices = cpu(usableCores());
    const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
    std::istringstream names(visible != nullptr ? visible : "GPU-");
    for (std::string name; std::getline(names, name, ',');) {
        for (const auto& [gpu, processes] : installed) {
            if (namesGpu(name, gpu.index, gpu.uuid) && !devices.hasGpu(gpu.uuid)) {
                devices.m_gpus.push_back(gpu.uuid);
            }
        }
    }
    return devices;
}

Devices Devices::cpu(int slots) {
    Devices devices;
    devices.m_cpuSlots = slots;
    return devices;
}

Devices Devices::promised(wire::Slots slots) {
    Devices devices = cpu(slots.count);
    devices.m_gpus.resize(slots.kind == SlotKind::Gpu ? slots.count : 0);
    return devices;
}

Devices Devices::asCpuSlots(int slots) const {
    Devices devices = cpu(slots);
    devices.m_mostCores = m_mostCores;
    return devices;
}

wire::Slots Devices::slots() const {
    return m_gpus.empty() ? wire::Slots{SlotKind::Cpu, m_cpuSlots}
                          : wire::Slots{SlotKind::Gpu, static_cast<int>(m_gpus.size())};
}

std::vector<std::string> Devices::gpuUuids(const std::vector<int>& slots) const {
    std::vector<std::string> uuids(m_gpus.empty() ? 0 : slots.size());
    std::transform(slots.begin(), slots.begin() + std::ssize(uuids), uuids.begin(),
                   [&](int slot) { return m_gpus.at(slot); });
    return uuids;
}

bool Devices::hasGpu(const std::string& uuid) const {
    return std::ranges::count(m_gpus, uuid) > 0;
}

void Devices::confine(Environment& environment, const std::vector<int>& slots) const {
    confine(environment, gpuUuids(slots), std::ssize(slots), 1);
}

void Devices::confine(Environment& environment, const std::vector<std::string>& gpus, std::int64_t slots,
                      int slotsPerGpu) const {
    std::string visible;
    for (const std::string& uuid : gpus) {
        visible += (visible.empty() ? "" : ",") + uuid;
    }
    environment["CUDA_VISIBLE_DEVICES"] = visible;
    const auto share = std::min(usableCores(), m_mostCores) * slots /
                       std::max(1, this->slots().count * (m_gpus.empty() ? 1 : slotsPerGpu));
    environment.emplace("OMP_NUM_THREADS", std::to_string(std::max<std::int64_t>(1, share)));
}

} // namespace thresher
