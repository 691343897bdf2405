#pragma once

#include "common/os/files.h"

#include <map>
#include <set>

/// Tells source code behind a link, which is frozen with the project, from data and results, which are not.
namespace thresher {

bool isSourceFile(const fs::path& file);

/// By a package's name, what is imported from it.
using Submodules = std::map<std::string, std::set<std::string>>;

/// What the Python files in the project and its own subfolders import.
Submodules submodulesImportedIn(const fs::path& project);

/// `name` is the link's, and `imported` what the project imports from that name. It looks at a few thousand entries at
/// most.
bool leadsToSource(const std::string& name, const fs::path& target, const std::set<std::string>& imported);

/// For a file or folder within linked source: whether it is data or results, and so stays where it is.
bool staysBehindLink(const fs::path& path);

} // namespace thresher
