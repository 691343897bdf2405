#pragma once

#include "common/os/command_input.h"

/// Files and folders as a tar stream, with their modes, times, and symbolic and hard links.
namespace thresher {

/// Writes each of `paths`, which are relative to `root`, with all that it holds, in that order. Fails on anything that
/// cannot be read whole. Returns early once the sink refuses, whose reader knows the cause.
void packTrees(const fs::path& root, const std::vector<fs::path>& paths, const ByteSink& sink);

/// Fails on anything that cannot be written, or would lie outside `folder`. A stream that ends between two entries
/// looks whole, so the caller must look for the last one.
void unpackTrees(int descriptor, const fs::path& folder);

} // namespace thresher
