// Preloaded, it stands in for a quota: while $HOME/over-quota exists, no file under $HOME gets another block.
#include <array>
#include <cerrno>
#include <cstdlib>
#include <string>

#include <sys/syscall.h>
#include <unistd.h>

extern "C" ssize_t write(int descriptor, const void* bytes, size_t size) {
    constexpr size_t block = 4096;
    const char* home = std::getenv("HOME");
    std::array<char, block> path{};
    if (size >= block && home != nullptr && ::access((std::string(home) + "/over-quota").c_str(), F_OK) == 0 &&
        ::readlink(("/proc/self/fd/" + std::to_string(descriptor)).c_str(), path.data(), path.size() - 1) > 0 &&
        std::string(path.data()).starts_with(home)) {
        errno = EDQUOT;
        return -1;
    }
    return ::syscall(SYS_write, descriptor, bytes, size);
}
