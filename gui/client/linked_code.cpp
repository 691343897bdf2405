#include "gui/client/linked_code.h"

#include "common/base/json.h"
#include "common/base/message.h"

#include <algorithm>
#include <deque>
#include <fstream>
#include <sstream>

namespace thresher {
namespace {

struct FolderSample {
    std::vector<fs::path> sources;
    std::int64_t others = 0;
    std::int64_t otherBytes = 0;
    bool isWhole = true;
};

/// Level by level, so that a large data set deep down does not hide the code above it.
FolderSample sampleOf(const fs::path& folder) {
    constexpr int mostEntries = 3000;
    constexpr int mostOfOneFolder = 500;
    FolderSample sample;
    std::error_code error;
    int seen = 0;
    for (std::deque<fs::path> open{folder}; !open.empty(); open.pop_front()) {
        const int before = seen;
        for (fs::directory_iterator entry(open.front(), error); entry != fs::directory_iterator();
             entry.increment(error)) {
            const std::string name = entry->path().filename();
            ++seen;
            if (seen > mostEntries || seen - before > mostOfOneFolder) {
                sample.isWhole = false;
                break;
            }
            if (name.starts_with('.') || name == "__pycache__") {
                continue;
            }
            if (!entry->is_symlink(error) && entry->is_directory(error)) {
                open.push_back(entry->path());
            } else if (isSourceFile(entry->path())) {
                sample.sources.push_back(entry->path());
            } else if (entry->is_regular_file(error)) {
                ++sample.others;
                sample.otherBytes += static_cast<std::int64_t>(entry->file_size(error));
            }
        }
    }
    return sample;
}

bool isNamedLikeData(const std::string& name) {
    constexpr std::array starts{"data", "result", "out",     "runs",  "log",   "checkpoint",
                                "ckpt", "weight", "scratch", "cache", "wandb", "artifact"};
    return std::ranges::any_of(starts, [&](const char* start) { return lowerCase(name).starts_with(start); }) &&
           !lowerCase(name).starts_with("logg") && !lowerCase(name).starts_with("logic");
}

constexpr std::int64_t largestCompanion = std::int64_t{4} << 20U;

void addSubmodules(std::string dotted, Submodules& modules) {
    std::ranges::replace_if(
        dotted, [](char sign) { return std::string_view(".(),;").find(sign) != std::string_view::npos; }, ' ');
    std::istringstream parts(dotted);
    for (std::string outer, inner; parts >> inner; outer = inner) {
        modules[outer].insert(inner);
    }
}

} // namespace

bool isSourceFile(const fs::path& file) {
    static const std::set<std::string> endings{".py", ".pyx", ".pyi", ".sh", ".c", ".cc", ".cpp", ".cu",
                                               ".h",  ".hpp", ".cuh", ".jl", ".R", ".r",  ".lua", ".rs"};
    return endings.contains(file.extension());
}

Submodules submodulesImportedIn(const fs::path& project) {
    Submodules modules;
    for (const fs::path& file : sampleOf(project).sources) {
        std::error_code unknowable;
        if (file.extension() != ".py" || fs::file_size(file, unknowable) >= largestCompanion) {
            continue;
        }
        // An unreadable file gives no words, and the listing warns of it.
        std::ifstream words(file);
        for (std::string word, name, package; words >> word;) {
            if (word == "from") {
                words >> package;
            } else if (word == "import" && words >> name && (name != "(" || words >> name)) {
                addSubmodules(package.append(".").append(name), modules);
                package.clear();
            } else {
                package.clear();
            }
        }
    }
    return modules;
}

bool leadsToSource(const std::string& name, const fs::path& target, const std::set<std::string>& imported) {
    const FolderSample sample = sampleOf(target);
    std::error_code unknowable;
    // The name alone is no evidence: `datasets` and `wandb` are libraries too.
    const bool isImported = std::ranges::any_of(sample.sources, [&](const fs::path& source) {
        return imported.contains(source.lexically_relative(target).begin()->stem());
    });
    if (isImported || fs::exists(target / "__init__.py", unknowable)) {
        return true;
    }
    // Results often hold a copy of the script that made them, and a data set the one that fetched it.
    return !sample.sources.empty() && !isNamedLikeData(name) && 2 * std::ssize(sample.sources) > sample.others;
}

bool staysBehindLink(const fs::path& path) {
    std::error_code unknowable;
    if (!fs::is_directory(path, unknowable)) {
        return !isSourceFile(path) && std::cmp_greater(fs::file_size(path, unknowable), largestCompanion);
    }
    const FolderSample sample = sampleOf(path);
    const bool hasOwnSource = std::ranges::count(sample.sources, path, &fs::path::parent_path) > 0;
    if (isNamedLikeData(path.filename())) {
        return !hasOwnSource;
    }
    return sample.sources.empty() && (!sample.isWhole || sample.otherBytes > largestCompanion);
}

} // namespace thresher
