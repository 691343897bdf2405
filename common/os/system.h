#pragma once

#include "common/base/ids.h"
#include "common/os/files.h"

#include <optional>
#include <string>

/// Small services of the operating system, and the settings of this process.
namespace thresher {

std::optional<std::string> environmentVariable(const char* name);
int processId();
/// Reads as empty, and swallows what is written.
File nullDevice();

/// Whether a shell's pattern matches the path, or a folder on it. Wildcards cross a slash only if `crossesFolders`.
bool matchesWildcards(const std::string& pattern, const std::string& path, bool crossesFolders);

/// `format` is that of strftime.
std::string formatUtcTime(Millis time, const char* format);
std::string formatLocalTime(Millis time, const char* format);

/// Raises the limit of open files to `wanted`, as far as this user may.
void allowOpenFiles(std::size_t wanted);
/// Keeps freed blocks of a few megabytes for reuse. Otherwise each piece of a checkpoint would be given back to the
/// system and faulted in again, at a second a gigabyte.
void keepFreedMemory();

/// After these, a write to a closed pipe fails instead of ending the process. Children inherit only the first.
void ignoreBrokenPipes();
void blockBrokenPipesOnThisThread();

} // namespace thresher
