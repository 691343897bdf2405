// Stands in for the driver's libnvidia-ml.so.1. It is built on NVIDIA's header, so a wrong signature or layout on
// either side fails to compile. The JSON file that FAKE_GPUS names is read at each call; without it there are three
// idle GPUs.
#include <nlohmann/json.hpp>
#include <nvml.h>

#include <fstream>
#include <thread>

namespace {

using Json = nlohmann::json;

constexpr unsigned long long mebibyte = 1U << 20U;

Json machine() {
    const char* file = std::getenv("FAKE_GPUS");
    return file != nullptr
               ? Json::parse(std::ifstream(file))
               : Json::parse(R"({"gpus": [{"uuid": "GPU-aaaa"}, {"uuid": "GPU-bbbb"}, {"uuid": "GPU-cccc"}]})");
}

std::array<char, 64> handles;

Json gpuOf(nvmlDevice_t device) {
    return machine()["gpus"].at(reinterpret_cast<char*>(device) - handles.data());
}

nvmlReturn_t copyText(const std::string& text, char* target, unsigned length) {
    if (text.size() >= length) {
        return NVML_ERROR_INSUFFICIENT_SIZE;
    }
    target[text.copy(target, length)] = '\0';
    return NVML_SUCCESS;
}

nvmlReturn_t listProcesses(nvmlDevice_t device, const char* kind, unsigned* count, nvmlProcessInfo_t* target) {
    const Json processes = gpuOf(device).value(kind, Json::array());
    if (std::exchange(*count, processes.size()) < processes.size()) {
        return NVML_ERROR_INSUFFICIENT_SIZE;
    }
    for (const Json& process : processes) {
        *target++ = {.pid = process.at("pid"), .usedGpuMemory = process.at("mib").get<unsigned>() * mebibyte};
    }
    return NVML_SUCCESS;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): NVML's names.
nvmlReturn_t nvmlInit_v2() {
    return machine().value("broken", false) ? NVML_ERROR_LIB_RM_VERSION_MISMATCH : NVML_SUCCESS;
}

nvmlReturn_t nvmlShutdown() {
    return NVML_SUCCESS;
}

const char* nvmlErrorString(nvmlReturn_t result) {
    return result == NVML_ERROR_LIB_RM_VERSION_MISMATCH ? "Driver/library version mismatch" : "Unknown Error";
}

nvmlReturn_t nvmlSystemGetDriverVersion(char* version, unsigned length) {
    return copyText("555.55", version, length);
}

nvmlReturn_t nvmlDeviceGetCount_v2(unsigned* count) {
    while (machine().value("hangs", false)) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    *count = machine()["gpus"].size();
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetHandleByIndex_v2(unsigned index, nvmlDevice_t* device) {
    *device = reinterpret_cast<nvmlDevice_t>(&handles.at(index));
    return gpuOf(*device).value("lost", false) ? NVML_ERROR_GPU_IS_LOST : NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetUUID(nvmlDevice_t device, char* uuid, unsigned length) {
    return copyText(gpuOf(device).at("uuid"), uuid, length);
}

nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t /*device*/, char* name, unsigned length) {
    return copyText("Stand-in GPU", name, length);
}

nvmlReturn_t nvmlDeviceGetMemoryInfo_v2(nvmlDevice_t device, nvmlMemory_v2_t* memory) {
    if (memory->version != nvmlMemory_v2) {
        return NVML_ERROR_ARGUMENT_VERSION_MISMATCH;
    }
    memory->total = 16384 * mebibyte;
    memory->used = gpuOf(device).value("used_mib", 0U) * mebibyte;
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetUtilizationRates(nvmlDevice_t device, nvmlUtilization_t* utilization) {
    *utilization = {.gpu = gpuOf(device).value("utilization", 0U)};
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetTemperature(nvmlDevice_t device, nvmlTemperatureSensors_t /*sensor*/, unsigned* degrees) {
    *degrees = gpuOf(device).value("temperature", 30U);
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetComputeRunningProcesses_v3(nvmlDevice_t device, unsigned* count, nvmlProcessInfo_t* list) {
    return listProcesses(device, "compute", count, list);
}

nvmlReturn_t nvmlDeviceGetGraphicsRunningProcesses_v3(nvmlDevice_t device, unsigned* count, nvmlProcessInfo_t* list) {
    return listProcesses(device, "graphics", count, list);
}
// NOLINTEND(readability-identifier-naming)
