#include "agentd/devices.h"

#include <algorithm>
#include <sstream>

#include <dlfcn.h>
#include <sched.h>

namespace thresher {
namespace {

int usableCores() {
    cpu_set_t allowed;
    return ::sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

/// NVML comes with the driver, so it is loaded at run time. Its calls return 0 on success.
std::vector<std::string> installedGpus() {
    void* library = ::dlopen("libnvidia-ml.so.1", RTLD_NOW);
    const auto call = [&]<class... Arguments>(const char* name, Arguments... arguments) {
        auto* function = reinterpret_cast<int (*)(Arguments...)>(::dlsym(library, name));
        return function != nullptr && function(arguments...) == 0;
    };
    std::vector<std::string> uuids;
    unsigned count = 0;
    if (library == nullptr || !call("nvmlInit_v2")) {
        return uuids;
    }
    call("nvmlDeviceGetCount_v2", &count);
    for (unsigned index = 0; index < count; ++index) {
        void* device = nullptr;
        std::array<char, 96> uuid{};
        if (call("nvmlDeviceGetHandleByIndex_v2", index, &device) &&
            call("nvmlDeviceGetUUID", device, uuid.data(), static_cast<unsigned>(uuid.size()))) {
            uuids.emplace_back(uuid.data());
        }
    }
    call("nvmlShutdown");
    return uuids;
}

} // namespace

Devices Devices::detect() {
    const auto installed = installedGpus();
    Devices devices = cpu(usableCores());
    const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
    if (visible == nullptr) {
        devices.m_gpus = installed;
        return devices;
    }
    std::istringstream names(visible);
    for (std::string name; std::getline(names, name, ',');) {
        for (std::size_t index = 0; index < installed.size(); ++index) {
            if (name == std::to_string(index) || (name.starts_with("GPU-") && installed[index].starts_with(name))) {
                devices.m_gpus.push_back(installed[index]);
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

void Devices::confine(Environment& environment, const std::vector<int>& slots) const {
    std::string visible;
    for (const std::string& uuid : gpuUuids(slots)) {
        visible += (visible.empty() ? "" : ",") + uuid;
    }
    environment["CUDA_VISIBLE_DEVICES"] = visible;
    const auto share = usableCores() * std::ssize(slots) / std::max(1, this->slots().count);
    environment.emplace("OMP_NUM_THREADS", std::to_string(std::max<std::int64_t>(1, share)));
}

} // namespace thresher
