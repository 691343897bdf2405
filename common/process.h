#pragma once

#include "common/files.h"

#include <map>
#include <vector>

namespace thresher {

using Environment = std::map<std::string, std::string>;

Environment currentEnvironment();

/// Strings as the null-ended array that `exec` takes.
class ExecArray {
public:
    explicit ExecArray(std::vector<std::string> strings);
    explicit ExecArray(const Environment& environment);
    ExecArray(const ExecArray&) = delete;
    ExecArray& operator=(const ExecArray&) = delete;

    [[nodiscard]] char* const* get() const { return m_pointers.data(); }

private:
    std::vector<std::string> m_strings;
    std::vector<char*> m_pointers;
};

/// Starts a program in a session of its own, so that it outlives the caller and its terminal. Its output is appended
/// to `log`. `inherited` become its descriptors 3, 4, and so on.
void startDetached(const std::vector<std::string>& command, const Environment& environment, const fs::path& log,
                   const std::vector<int>& inherited = {});

/// Wakes a poll loop from another thread or a signal handler.
class Waker {
public:
    Waker();
    void wake() const noexcept;
    /// Whether it was woken since the last call.
    [[nodiscard]] bool take() const;
    [[nodiscard]] int descriptor() const { return m_read.get(); }

private:
    Descriptor m_read;
    Descriptor m_write;
};

/// From the first call on, SIGINT and SIGTERM wake this instead of ending the process.
const Waker& stopSignal();

} // namespace thresher
