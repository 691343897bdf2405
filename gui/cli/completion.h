#pragma once

#include <string>
#include <vector>

namespace CLI { // NOLINT(readability-identifier-naming): the library's.
class App;
}

namespace thresher::cli {

/// The subcommands or options that the last of `words` may become. With none, a shell offers files.
std::vector<std::string> completionsOf(const CLI::App& program, const std::vector<std::string>& words);

} // namespace thresher::cli
