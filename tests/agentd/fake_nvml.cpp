// Stands in for the driver's libnvidia-ml.so.1, with three GPUs.
#include <array>
#include <string_view>

namespace {

std::array<std::string_view, 3> uuids{"GPU-aaaa", "GPU-bbbb", "GPU-cccc"};

} // namespace

// NOLINTBEGIN(readability-identifier-naming): NVML's names.
extern "C" {

int nvmlInit_v2() {
    return 0;
}

int nvmlShutdown() {
    return 0;
}

int nvmlDeviceGetCount_v2(unsigned* count) {
    *count = uuids.size();
    return 0;
}

int nvmlDeviceGetHandleByIndex_v2(unsigned index, void** device) {
    *device = &uuids.at(index);
    return 0;
}

int nvmlDeviceGetUUID(void* device, char* uuid, unsigned length) {
    uuid[static_cast<std::string_view*>(device)->copy(uuid, length - 1)] = '\0';
    return 0;
}
}
// NOLINTEND(readability-identifier-naming)
