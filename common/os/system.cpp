#include "common/os/system.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <tuple>

#include <fnmatch.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace thresher {
namespace {

std::string formatTimeWith(std::tm* (*split)(const std::time_t*, std::tm*), Millis time, const char* format) {
    const std::time_t seconds = time / 1000;
    std::tm parts{};
    std::array<char, 40> text{};
    return {text.data(), std::strftime(text.data(), text.size(), format, split(&seconds, &parts))};
}

} // namespace

std::optional<std::string> environmentVariable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

int processId() {
    return ::getpid();
}

File nullDevice() {
    return {"/dev/null", OpenMode::Update};
}

bool matchesWildcards(const std::string& pattern, const std::string& path, bool crossesFolders) {
    return ::fnmatch(pattern.c_str(), path.c_str(), FNM_LEADING_DIR | (crossesFolders ? 0 : FNM_PATHNAME)) == 0;
}

std::string formatUtcTime(Millis time, const char* format) {
    return formatTimeWith(::gmtime_r, time, format);
}

std::string formatLocalTime(Millis time, const char* format) {
    return formatTimeWith(::localtime_r, time, format);
}

void allowOpenFiles(std::size_t wanted) {
    rlimit files{};
    ::getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, wanted));
    ::setrlimit(RLIMIT_NOFILE, &files);
}

void keepFreedMemory() {
#ifdef __GLIBC__
    ::mallopt(M_MMAP_THRESHOLD, 2 << 20);
    ::mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
}

void ignoreBrokenPipes() {
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
}

void blockBrokenPipesOnThisThread() {
    sigset_t brokenPipe;
    sigemptyset(&brokenPipe);
    sigaddset(&brokenPipe, SIGPIPE);
    ::pthread_sigmask(SIG_BLOCK, &brokenPipe, nullptr);
}

} // namespace thresher
