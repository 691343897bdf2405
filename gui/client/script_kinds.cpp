#include "gui/client/script_kinds.h"

#include "common/config/entrypoint.h"

#include <algorithm>
#include <regex>

namespace thresher {
namespace {

constexpr std::int64_t largestSource = 1 << 20;

/// The directions that the calls of `create_study` give: true for smaller. Nothing stands for one that is not written
/// out.
void addDirections(const std::string& source, std::set<std::optional<bool>>& directions) {
    static const std::regex written(R"(directions?\s*=\s*\[?\s*[\w.]*["']?(minimize|maximize)\b)", std::regex::icase);
    constexpr std::string_view call = "create_study(";
    for (auto at = source.find(call); at != std::string::npos; at = source.find(call, at + 1)) {
        std::size_t end = at + call.size();
        for (int depth = 1; depth > 0 && end < std::min(source.size(), at + 2000); ++end) {
            depth += (source[end] == '(' ? 1 : 0) - (source[end] == ')' ? 1 : 0);
        }
        const std::string arguments = source.substr(at, end - at);
        if (std::smatch found; std::regex_search(arguments, found, written)) {
            directions.insert(lowerCase(found[1]) == "minimize");
        } else {
            const bool isHidden =
                arguments.find("direction") != std::string::npos || arguments.find("**") != std::string::npos;
            directions.insert(isHidden ? std::nullopt : std::optional(true));
        }
    }
}

bool isPythonFile(const CodeListing::Entry& entry) {
    return entry.type == fs::file_type::regular && entry.size <= largestSource && entry.path.ends_with(".py");
}

} // namespace

bool mentionsTracker(const CodeListing& code) {
    return std::ranges::any_of(code.entries, [&](const CodeListing::Entry& entry) {
        const std::string ending = fs::path(entry.path).extension();
        const bool isSetting = entry.type == fs::file_type::regular && entry.size <= largestSource &&
                               (ending == ".sh" || ending == ".yaml" || ending == ".yml");
        const std::string text = isPythonFile(entry) || isSetting ? lowerCase(readFile(code.root / entry.path)) : "";
        return text.find("wandb") != std::string::npos || text.find("mlflow") != std::string::npos;
    });
}

std::vector<std::string> optunaAssignments(const Json& written, const CodeListing& code) {
    const std::string entrypoint = textIn(written, "entrypoint");
    if (!namesFunction(entrypoint)) {
        return {};
    }
    std::string module = entrypoint.substr(0, entrypoint.find(':'));
    std::ranges::replace(module, '.', '/');
    std::string source;
    for (const CodeListing::Entry& entry : code.entries) {
        if (isPythonFile(entry) && (entry.path == module + ".py" || entry.path == module + "/__init__.py")) {
            source = readFile(code.root / entry.path);
        }
    }
    std::vector<std::string> assignments;
    if (valueAt(written, "args_style").is_null() && source.find(".suggest_") != std::string::npos) {
        assignments.emplace_back("args_style=optuna");
    } else if (!isOptunaObjective(written)) {
        return {};
    }
    if (!valueAt(written, "searcher.smaller_is_better").is_null()) {
        return assignments;
    }
    std::set<std::optional<bool>> directions;
    addDirections(source, directions);
    if (directions.empty()) {
        for (const CodeListing::Entry& entry : code.entries) {
            addDirections(isPythonFile(entry) ? readFile(code.root / entry.path) : "", directions);
        }
    }
    if (directions.size() != 1 || !*directions.begin()) {
        refuse("optuna.which_direction", {{"entrypoint", entrypoint}});
    }
    assignments.push_back("searcher.smaller_is_better=" + toStrictJson(**directions.begin()));
    return assignments;
}

} // namespace thresher
