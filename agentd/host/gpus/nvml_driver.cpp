#include "agentd/host/gpus/nvml_driver.h"

#include <nvml.h>

#include <dlfcn.h>

/// Calls the function of that name if the driver has it, with the type that NVIDIA's header gives it.
#define THRESHER_NVML(library, function, ...)                                                                          \
    callNvml<decltype(function)>(library, #function __VA_OPT__(, ) __VA_ARGS__)

namespace thresher {
namespace {

template <class Function, class... Arguments>
nvmlReturn_t callNvml(void* library, const char* name, Arguments... arguments) {
    auto* function = reinterpret_cast<Function*>(::dlsym(library, name));
    return function != nullptr ? function(arguments...) : NVML_ERROR_FUNCTION_NOT_FOUND;
}

using NvmlText = std::array<char, NVML_DEVICE_UUID_V2_BUFFER_SIZE>;

void addProcesses(void* library, const std::string& stem, nvmlDevice_t device, bool isDisplay, GpuReading& reading) {
    // Older drivers have only the second, which fills the same struct.
    const std::string name = stem + (::dlsym(library, (stem + "_v3").c_str()) != nullptr ? "_v3" : "_v2");
    const char* function = name.c_str();
    using List = decltype(nvmlDeviceGetComputeRunningProcesses_v3);
    std::vector<nvmlProcessInfo_t> processes(32);
    auto count = static_cast<unsigned>(processes.size());
    nvmlReturn_t result = callNvml<List>(library, function, device, &count, processes.data());
    if (result == NVML_ERROR_INSUFFICIENT_SIZE) {
        processes.resize(count *= 2);
        result = callNvml<List>(library, function, device, &count, processes.data());
    }
    processes.resize(result == NVML_SUCCESS ? count : 0);
    for (const nvmlProcessInfo_t& process : processes) {
        const auto memory = static_cast<std::int64_t>(process.usedGpuMemory);
        reading.processes.push_back(
            {static_cast<int>(process.pid), memory < 0 ? std::nullopt : std::optional(memory), isDisplay});
    }
}

void measure(void* library, nvmlDevice_t device, GpuStatus& status) {
    // The older call counts what the driver keeps for itself as used.
    nvmlMemory_v2_t memory{.version = nvmlMemory_v2};
    if (nvmlMemory_t older{}; THRESHER_NVML(library, nvmlDeviceGetMemoryInfo_v2, device, &memory) != NVML_SUCCESS &&
                              THRESHER_NVML(library, nvmlDeviceGetMemoryInfo, device, &older) == NVML_SUCCESS) {
        memory = {.total = older.total, .used = older.used};
    }
    status.memory = static_cast<std::int64_t>(memory.total);
    status.usedMemory = static_cast<std::int64_t>(memory.used);
    if (nvmlUtilization_t use{}; THRESHER_NVML(library, nvmlDeviceGetUtilizationRates, device, &use) == NVML_SUCCESS) {
        status.utilization = static_cast<int>(use.gpu);
    }
    // By name, because newer headers deprecate it for a call that older drivers lack.
    using GetTemperature = nvmlReturn_t(nvmlDevice_t, nvmlTemperatureSensors_t, unsigned*);
    if (unsigned degrees = 0; callNvml<GetTemperature>(library, "nvmlDeviceGetTemperature", device,
                                                       NVML_TEMPERATURE_GPU, &degrees) == NVML_SUCCESS) {
        status.temperature = static_cast<int>(degrees);
    }
}

} // namespace

NvmlDriver::NvmlDriver() : m_library(::dlopen("libnvidia-ml.so.1", RTLD_LAZY)) {
    if (m_library == nullptr) {
        return;
    }
    const nvmlReturn_t result = THRESHER_NVML(m_library, nvmlInit_v2);
    m_isReady = result == NVML_SUCCESS;
    if (auto* describe = reinterpret_cast<decltype(nvmlErrorString)*>(::dlsym(m_library, "nvmlErrorString"));
        !m_isReady && describe != nullptr) {
        m_problem = describe(result);
    }
}

NvmlDriver::~NvmlDriver() {
    if (m_isReady) {
        THRESHER_NVML(m_library, nvmlShutdown);
    }
}

std::vector<GpuReading> NvmlDriver::read() const {
    std::vector<GpuReading> readings;
    unsigned count = 0;
    if (m_isReady) {
        THRESHER_NVML(m_library, nvmlDeviceGetCount_v2, &count);
    }
    for (unsigned index = 0; index < count; ++index) {
        nvmlDevice_t device = nullptr;
        NvmlText uuid{};
        NvmlText name{};
        if (THRESHER_NVML(m_library, nvmlDeviceGetHandleByIndex_v2, index, &device) != NVML_SUCCESS ||
            THRESHER_NVML(m_library, nvmlDeviceGetUUID, device, uuid.data(), uuid.size()) != NVML_SUCCESS) {
            continue;
        }
        THRESHER_NVML(m_library, nvmlDeviceGetName, device, name.data(), name.size());
        GpuReading& reading = readings.emplace_back(GpuStatus{uuid.data(), static_cast<int>(index), name.data()});
        measure(m_library, device, reading.status);
        addProcesses(m_library, "nvmlDeviceGetComputeRunningProcesses", device, false, reading);
        addProcesses(m_library, "nvmlDeviceGetGraphicsRunningProcesses", device, true, reading);
    }
    return readings;
}

std::string NvmlDriver::version() const {
    NvmlText version{};
    if (m_isReady) {
        THRESHER_NVML(m_library, nvmlSystemGetDriverVersion, version.data(), version.size());
    }
    return version.data();
}

} // namespace thresher
