#include "gui/client/save_pattern.h"

#include "common/config/output_areas.h"
#include "common/os/files.h"

#include <algorithm>
#include <iterator>
#include <regex>

namespace thresher {
namespace {

bool hasDigit(const std::string& name) {
    return name.find_first_of("0123456789") != std::string::npos;
}

/// For the name of a model's file, or of a numbered folder; empty for any other.
std::string namePatternFor(const std::string& name, bool isFolder) {
    static const std::regex numbered("((global_?)?(checkpoint|ckpt|step|epoch|iter)[-_=]?)[0-9]+", std::regex::icase);
    static const std::regex weights(R"(.+?(\.(pth?\.tar|pth?|ckpt|safetensors|h5|hdf5|keras|pdparams))$)");
    // Data is kept in these formats too.
    static const std::regex named(
        R"(.*(model|checkpoint|ckpt|weights|agent|policy).*(\.(pkl|pickle|joblib|zip|bin|tar|npz|msgpack|cbm|ubj)))");
    static const std::regex plain(R"(.*(model)(\.(txt|json)))");
    std::smatch parts;
    if (isFolder) {
        return std::regex_match(name, parts, numbered) ? parts.str(1) + "*" : "";
    }
    if (std::regex_match(name, parts, weights)) {
        return "*" + parts.str(1);
    }
    if (std::regex_match(name, parts, named)) {
        return "*" + parts.str(1) + "*" + parts.str(2);
    }
    return std::regex_match(name, parts, plain) ? "*" + parts.str(1) + parts.str(2) : "";
}

/// Empty unless it is a model, or a part of one.
std::string patternFor(const api::OutputFile& file) {
    static const std::regex ofData(R"((.*/)?\.?(data|datasets?|cache|wandb)/.*)", std::regex::icase);
    static const std::regex fetched("(^|[^a-z])(pre[-_]?trained|download(s|ed)?|(torch|hf|tf)?hub[^a-z]|models--)",
                                    std::regex::icase);
    const OutputArea* area = file.isInCheckpoint ? nullptr : outputAreaOf(file.stored.path);
    const bool isInOutputFolder = area == nullptr || area->name == "output";
    const std::string path = file.stored.path.substr(area == nullptr ? 0 : area->name.size() + 1);
    if ((!isInOutputFolder && area->name != "code" && area->name != "up1") || std::regex_match(path, ofData) ||
        std::regex_search(path, fetched)) {
        return "";
    }
    std::vector<std::string> parts;
    std::ranges::transform(fs::path(path), std::back_inserter(parts), [](const fs::path& one) { return one.string(); });
    std::string name = parts.empty() ? "" : namePatternFor(parts.back(), false);
    if (name.empty()) {
        return "";
    }
    parts.pop_back();
    const auto folder = std::ranges::find_if(parts, [](const auto& one) { return !namePatternFor(one, true).empty(); });
    name = folder == parts.end() ? name : namePatternFor(*folder, true);
    parts.erase(folder, parts.end());
    if (isInOutputFolder) {
        return (parts.empty() ? "{{output_dir}}/" : "{{output_dir}}/**/") + name;
    }
    // Folders are often named after the time or the hyperparameters. `**` would search the project's data as well.
    std::string pattern = area->name == "up1" ? "../" : "";
    for (const std::string& part : parts) {
        const bool isFixed =
            &part == parts.data() && !hasDigit(part) && part.find_first_of("*?[{") == std::string::npos;
        pattern += isFixed ? part + "/" : "*/";
    }
    return pattern + name;
}

} // namespace

std::string checkpointPatternFor(const std::vector<api::OutputFile>& outputs) {
    struct Matches {
        int count = 0;
        std::int64_t size = 0;
    };
    std::map<std::string, Matches> patterns;
    for (const api::OutputFile& file : outputs) {
        if (const std::string pattern = patternFor(file); !pattern.empty()) {
            ++patterns[pattern].count;
            patterns[pattern].size += file.stored.size;
        }
    }
    // Numbered folders are what a script resumes from, where it also leaves a final model beside them.
    // What it has fetched is seldom in its output folder, and is one file, but often the largest.
    const auto likeliest = std::ranges::max_element(patterns, {}, [](const auto& one) {
        const auto& [pattern, matches] = one;
        return std::tuple(pattern.starts_with("{{output_dir}}"), pattern.ends_with('*'), matches.count > 1,
                          matches.size);
    });
    return likeliest == patterns.end() ? "" : likeliest->first;
}

} // namespace thresher
