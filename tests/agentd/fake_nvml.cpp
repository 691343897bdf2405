// Stands in for the driver's libnvidia-ml.so.1. It is built on NVIDIA's header, so a wrong signature or layout on
// either side fails to compile. The JSON file that FAKE_GPUS names is read at each call; without it there are three
// idle GPUs. A GPU's "fails" gives the error that each kind of question gets, and its "mig" lists its instances.
#define NVML_NO_UNVERSIONED_FUNC_DEFS
#include <nlohmann/json.hpp>
#include <nvml.h>

#include <cstring>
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

/// Each card's handle is followed by those of its instances.
constexpr unsigned mostInstances = 7;
constexpr unsigned handlesPerCard = 1 + mostInstances;
std::array<char, std::size_t{64} * handlesPerCard> handles;

unsigned numberOf(nvmlDevice_t device) {
    return reinterpret_cast<char*>(device) - handles.data();
}

nvmlDevice_t handleOf(unsigned number) {
    return reinterpret_cast<nvmlDevice_t>(&handles.at(number));
}

bool isInstance(nvmlDevice_t device) {
    return numberOf(device) % handlesPerCard != 0;
}

Json gpuOf(nvmlDevice_t device) {
    const Json card = machine()["gpus"].at(numberOf(device) / handlesPerCard);
    return isInstance(device) ? card.at("mig").at((numberOf(device) % handlesPerCard) - 1) : card;
}

nvmlReturn_t resultOf(const Json& gpu, const char* question) {
    return gpu.value("fails", Json::object()).value(question, NVML_SUCCESS);
}

/// What a card in MIG mode has in use is told only to root.
nvmlReturn_t resultAboutUse(const Json& gpu, const char* question) {
    return gpu.contains("mig") ? NVML_ERROR_NO_PERMISSION : resultOf(gpu, question);
}

nvmlReturn_t copyText(const std::string& text, char* target, unsigned length) {
    if (text.size() >= length) {
        return NVML_ERROR_INSUFFICIENT_SIZE;
    }
    target[text.copy(target, length)] = '\0';
    return NVML_SUCCESS;
}

nvmlReturn_t listProcesses(nvmlDevice_t device, const char* kind, unsigned* count, void* target, std::size_t stride) {
    const Json gpu = gpuOf(device);
    const Json processes = gpu.value(kind, Json::array());
    if (std::exchange(*count, processes.size()) < processes.size()) {
        return NVML_ERROR_INSUFFICIENT_SIZE;
    }
    auto* next = static_cast<char*>(target);
    for (const Json& process : processes) {
        const nvmlProcessInfo_t entry{.pid = process.at("pid"),
                                      .usedGpuMemory = process.at("mib").get<unsigned>() * mebibyte};
        std::memcpy(std::exchange(next, next + stride), &entry, sizeof entry);
    }
    return resultAboutUse(gpu, kind);
}

std::string driverVersion() {
    return machine().value("version", "555.55");
}

/// Some drivers of the series 535 have one more field than their function is declared with.
std::size_t thirdStride() {
    const bool isLonger = driverVersion() >= "535.43" && driverVersion() < "535.98";
    return sizeof(nvmlProcessInfo_t) + (isLonger ? sizeof(unsigned long long) : 0);
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): NVML's names.
nvmlReturn_t nvmlInit_v2() {
    return machine().value("broken", false) ? NVML_ERROR_LIB_RM_VERSION_MISMATCH : resultOf(machine(), "init");
}

nvmlReturn_t nvmlShutdown() {
    return NVML_SUCCESS;
}

const char* nvmlErrorString(nvmlReturn_t result) {
    switch (result) {
    case NVML_ERROR_LIB_RM_VERSION_MISMATCH:
        return "Driver/library version mismatch";
    case NVML_ERROR_DRIVER_NOT_LOADED:
        return "Driver Not Loaded";
    case NVML_ERROR_GPU_IS_LOST:
        return "GPU is lost";
    default:
        return "Unknown Error";
    }
}

nvmlReturn_t nvmlSystemGetDriverVersion(char* version, unsigned length) {
    return copyText(driverVersion(), version, length);
}

nvmlReturn_t nvmlDeviceGetCount_v2(unsigned* count) {
    while (machine().value("hangs", false)) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    *count = machine()["gpus"].size();
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetHandleByIndex_v2(unsigned index, nvmlDevice_t* device) {
    *device = handleOf(index * handlesPerCard);
    const Json gpu = gpuOf(*device);
    return gpu.value("lost", false) ? NVML_ERROR_GPU_IS_LOST : resultOf(gpu, "handle");
}

nvmlReturn_t nvmlDeviceGetUUID(nvmlDevice_t device, char* uuid, unsigned length) {
    return copyText(gpuOf(device).at("uuid"), uuid, length);
}

nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char* name, unsigned length) {
    const std::string card = gpuOf(device).value("name", "Stand-in GPU");
    return copyText(isInstance(device) ? card + " MIG 1g.16gb" : card, name, length);
}

nvmlReturn_t nvmlDeviceGetPciInfo_v3(nvmlDevice_t device, nvmlPciInfo_t* pci) {
    *pci = {.bus = gpuOf(device).value("bus", numberOf(device) / handlesPerCard)};
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetMigMode(nvmlDevice_t device, unsigned* current, unsigned* pending) {
    if (!gpuOf(device).contains("mig")) {
        return NVML_ERROR_NOT_SUPPORTED;
    }
    *current = *pending = NVML_DEVICE_MIG_ENABLE;
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetMaxMigDeviceCount(nvmlDevice_t device, unsigned* count) {
    *count = gpuOf(device).contains("mig") ? mostInstances : 0;
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetMigDeviceHandleByIndex(nvmlDevice_t device, unsigned index, nvmlDevice_t* instance) {
    *instance = handleOf(numberOf(device) + 1 + index);
    return gpuOf(device)["mig"][index].is_null() ? NVML_ERROR_NOT_FOUND : NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetComputeMode(nvmlDevice_t device, nvmlComputeMode_t* mode) {
    *mode = gpuOf(device).value("mode", NVML_COMPUTEMODE_DEFAULT);
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t* memory) {
    const Json gpu = gpuOf(device);
    *memory = {.total = 16384 * mebibyte, .used = gpu.value("used_mib", 0U) * mebibyte};
    return resultAboutUse(gpu, "memory");
}

nvmlReturn_t nvmlDeviceGetMemoryInfo_v2(nvmlDevice_t device, nvmlMemory_v2_t* memory) {
    if (memory->version != nvmlMemory_v2) {
        return NVML_ERROR_ARGUMENT_VERSION_MISMATCH;
    }
    nvmlMemory_t older{};
    const nvmlReturn_t result = nvmlDeviceGetMemoryInfo(device, &older);
    memory->total = older.total;
    memory->used = older.used;
    return result;
}

nvmlReturn_t nvmlDeviceGetUtilizationRates(nvmlDevice_t device, nvmlUtilization_t* utilization) {
    *utilization = {.gpu = gpuOf(device).value("utilization", 0U)};
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetProcessUtilization(nvmlDevice_t device, nvmlProcessUtilizationSample_t* samples,
                                             unsigned* count, unsigned long long /*since*/) {
    const unsigned room = std::exchange(*count, 0);
    for (const Json& process : gpuOf(device).value("compute", Json::array())) {
        if (process.contains("utilization") && *count < room) {
            samples[(*count)++] = {.pid = process.at("pid"), .smUtil = process.at("utilization")};
        }
    }
    return *count > 0 ? NVML_SUCCESS : NVML_ERROR_NOT_FOUND;
}

nvmlReturn_t nvmlDeviceGetTemperature(nvmlDevice_t device, nvmlTemperatureSensors_t /*sensor*/, unsigned* degrees) {
    *degrees = gpuOf(device).value("temperature", 30U);
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetComputeRunningProcesses_v2(nvmlDevice_t device, unsigned* count, nvmlProcessInfo_t* list) {
    return listProcesses(device, "compute", count, list, sizeof *list);
}

nvmlReturn_t nvmlDeviceGetGraphicsRunningProcesses_v2(nvmlDevice_t device, unsigned* count, nvmlProcessInfo_t* list) {
    return listProcesses(device, "graphics", count, list, sizeof *list);
}

nvmlReturn_t nvmlDeviceGetComputeRunningProcesses_v3(nvmlDevice_t device, unsigned* count, nvmlProcessInfo_t* list) {
    return listProcesses(device, "compute", count, list, thirdStride());
}

nvmlReturn_t nvmlDeviceGetGraphicsRunningProcesses_v3(nvmlDevice_t device, unsigned* count, nvmlProcessInfo_t* list) {
    return listProcesses(device, "graphics", count, list, thirdStride());
}
// NOLINTEND(readability-identifier-naming)
