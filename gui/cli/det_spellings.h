#pragma once

#include <string>
#include <vector>

namespace thresher::cli {

/// The words after the program's name, with those forms of Determined's `det` rewritten that an alias cannot express.
std::vector<std::string> fromDetSpellings(std::vector<std::string> words);

} // namespace thresher::cli
