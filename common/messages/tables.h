#pragma once

#include <map>
#include <string_view>

/// The English sentences, by code. Codes and their arguments are stored in workspaces: add to them freely, but never
/// rename one.
namespace thresher {

using WordingTable = std::map<std::string_view, const char*>;

/// What is said of a config's text.
WordingTable configWording();
/// What drafting and testing a config say.
WordingTable testWording();
/// What is said of a search's results.
WordingTable analysisWording();
WordingTable generalWording();

} // namespace thresher
