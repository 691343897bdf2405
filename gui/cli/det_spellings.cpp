#include "gui/cli/det_spellings.h"

#include <algorithm>
#include <map>

namespace thresher::cli {
namespace {

using Words = std::vector<std::string>;

/// Under `--config`, commas make a list.
std::string withList(const std::string& assignment) {
    const auto value = assignment.find('=') + 1;
    const bool isList = value > 0 && assignment.find(',', value) != std::string::npos &&
                        assignment.find_first_of("[{\"'", value) != value;
    return isList ? assignment.substr(0, value) + "[" + assignment.substr(value) + "]" : assignment;
}

/// `set KEY ID VALUE`, and `set gc-policy ID --KEY VALUE…` with the id in any place.
Words fromSetting(const Words& words) {
    const std::string& key = words[2];
    if (key == "name" || key == "description") {
        Words result{"experiment", "annotate", words[3], key == "name" ? "--name" : "--notes"};
        result.insert(result.end(), words.begin() + 4, words.end());
        return result;
    }
    const auto asKey = [](std::string name) {
        std::ranges::replace(name, '-', '_');
        return name;
    };
    Words result{"experiment", "set"};
    Words assignments;
    for (std::size_t place = 3; place < words.size(); ++place) {
        if (words[place].starts_with("--save-") && place + 1 < words.size()) {
            assignments.push_back(asKey(words[place].substr(2)) + "=" + words[place + 1]);
            ++place;
        } else if (place == 4 && key != "gc-policy") {
            assignments.push_back(asKey(key) + "=" + words[place]);
        } else if (words[place] != "--yes") {
            result.push_back(words[place]);
        }
    }
    result.insert(result.end(), assignments.begin(), assignments.end());
    return result;
}

Words fromCommand(Words words) {
    static const std::map<std::string, Words> nouns{{"e", {"experiment"}},
                                                    {"t", {"trial"}},
                                                    {"c", {"checkpoint"}},
                                                    {"m", {"model"}},
                                                    {"a", {"agent"}},
                                                    {"s", {"slot"}},
                                                    {"preview-search", {"config", "preview"}}};
    static const std::map<Words, Words> verbs{{{"experiment", "list-trials"}, {"trial", "list"}},
                                              {{"experiment", "lt"}, {"trial", "list"}},
                                              {{"experiment", "list-checkpoints"}, {"checkpoint", "list"}},
                                              {{"experiment", "lc"}, {"checkpoint", "list"}},
                                              {{"experiment", "activate"}, {"experiment", "resume"}},
                                              {{"experiment", "unpause"}, {"experiment", "resume"}},
                                              {{"model", "register-version"}, {"model", "register"}},
                                              {{"model", "list-versions"}, {"model", "show"}}};
    if (const auto noun = nouns.find(words[0]); noun != nouns.end()) {
        words.insert(words.erase(words.begin()), noun->second.begin(), noun->second.end());
    }
    if (words.size() > 1 && words[1] == "start" &&
        (words[0] == "tensorboard" || words[0] == "shell" || words[0] == "notebook")) {
        words.erase(words.begin() + 1);
    }
    const Words groups{"experiment", "trial", "checkpoint", "model", "agent", "slot"};
    if (words.size() < 2 || std::ranges::count(groups, words[0]) == 0) {
        return words;
    }
    if (const auto verb = verbs.find({words[0], words[1]}); verb != verbs.end()) {
        std::ranges::copy(verb->second, words.begin());
    }
    if (words[1] == "ls" || words[1] == "describe") {
        words[1] = words[1] == "ls" ? "list" : "show";
    }
    // Our own `--best` has no count, and may stand before the experiment.
    const auto isNumber = [](const std::string& word) {
        return word.find_first_not_of("0123456789") == std::string::npos;
    };
    if (words[0] == "checkpoint" && words[1] == "list" && std::ranges::count_if(words, isNumber) > 1) {
        std::ranges::replace(words, std::string("--best"), std::string("--top"));
    }
    const Words settings{"name", "description", "max-slots", "weight", "priority", "gc-policy"};
    if (words[0] == "experiment" && words[1] == "set" && words.size() > 4 &&
        std::ranges::count(settings, words[2]) > 0) {
        return fromSetting(words);
    }
    return words;
}

} // namespace

Words fromDetSpellings(Words words) {
    for (std::size_t place = 0; place < words.size() && words[place] != "--"; ++place) {
        if (words[place] == "--config" && place + 1 < words.size()) {
            words[place] = "--set";
            words[place + 1] = withList(words[place + 1]);
        } else if (words[place].starts_with("--config=")) {
            words[place] = "--set=" + withList(words[place].substr(words[place].find('=') + 1));
        }
    }
    auto command = words.begin();
    while (command != words.end() && command->starts_with('-')) {
        command += *command == "--workspace" && command + 1 != words.end() ? 2 : 1;
    }
    if (command != words.end()) {
        const Words rest = fromCommand({command, words.end()});
        words.insert(words.erase(command, words.end()), rest.begin(), rest.end());
    }
    return words;
}

} // namespace thresher::cli
