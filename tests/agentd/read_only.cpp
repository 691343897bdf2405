#include <array>
#include <cerrno>
#include <cstdlib>
#include <string>

#include <sys/syscall.h>
#include <unistd.h>

/// For LD_PRELOAD. While the file READ_ONLY_WHILE exists, writes to files under READ_ONLY_FOLDER fail, as they do once
/// the kernel has made a faulty disk read-only.
namespace {

bool isRefused(int descriptor) {
    const char* flag = std::getenv("READ_ONLY_WHILE");
    const char* folder = std::getenv("READ_ONLY_FOLDER");
    if (flag == nullptr || folder == nullptr || ::access(flag, F_OK) != 0) {
        return false;
    }
    std::array<char, 4096> path{};
    const bool isInside =
        ::readlink(("/proc/self/fd/" + std::to_string(descriptor)).c_str(), path.data(), path.size() - 1) > 0 &&
        std::string_view(path.data()).starts_with(folder);
    errno = EROFS;
    return isInside;
}

} // namespace

extern "C" ssize_t write(int descriptor, const void* bytes, size_t size) {
    return isRefused(descriptor) ? -1 : ::syscall(SYS_write, descriptor, bytes, size);
}

extern "C" ssize_t pwrite64(int descriptor, const void* bytes, size_t size, off64_t offset) {
    return isRefused(descriptor) ? -1 : ::syscall(SYS_pwrite64, descriptor, bytes, size, offset);
}
