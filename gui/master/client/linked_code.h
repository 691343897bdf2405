#pragma once

#include "common/files.h"

#include <set>

/// Tells source code behind a link, which is frozen with the project, from data and results, which are not.
namespace thresher {

bool isSourceFile(const fs::path& file);

/// The top-level names that the Python files in that folder and its own subfolders import.
std::set<std::string> modulesImportedIn(const fs::path& project);

/// `name` is the link's. It looks at a few thousand entries at most.
bool leadsToSource(const std::string& name, const fs::path& target, bool isImported);

/// For a file or folder within linked source: whether it is data or results, and so stays where it is.
bool staysBehindLink(const fs::path& path);

} // namespace thresher
