#pragma once

#include <array>
#include <string>
#include <string_view>

namespace thresher {

/// A folder in which a run's new files count as outputs.
struct OutputArea {
    /// The first part of a path in a stored set.
    std::string_view name;
    /// Where it lies in the run's scratch folder.
    std::string_view folder;
    /// What users see before the paths within it.
    std::string_view shownAs;
};

/// The working copy lies three levels down, because scripts write to `../data` and further up.
inline constexpr std::array outputAreas{OutputArea{"code", "tree/.up/.up/code", ""},
                                        OutputArea{"output", "output", ""},
                                        OutputArea{"tensorboard", "tensorboard", "tensorboard/"},
                                        OutputArea{"up1", "tree/.up/.up", "parent/"},
                                        OutputArea{"up2", "tree/.up", "parent/parent/"},
                                        OutputArea{"up3", "tree", "parent/parent/parent/"},
                                        OutputArea{"restored", "restored", "restored/"}};

/// How many levels above the project a path may lead.
inline constexpr int levelsAboveProject = 3;

/// The area that holds a path of a stored set; null if none does.
constexpr const OutputArea* outputAreaOf(std::string_view path) {
    for (const OutputArea& area : outputAreas) {
        if (path.starts_with(area.name) && path.substr(area.name.size()).starts_with('/')) {
            return &area;
        }
    }
    return nullptr;
}

/// The name that users see for a path in one of the areas.
inline std::string shownPathOf(std::string_view path) {
    const OutputArea& area = *outputAreaOf(path);
    return std::string(area.shownAs) += path.substr(area.name.size() + 1);
}

} // namespace thresher
