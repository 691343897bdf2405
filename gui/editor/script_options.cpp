#include "gui/editor/script_options.h"

#include "gui/client/script_draft.h"
#include "gui/editor/block_edits.h"
#include "gui/look/display.h"

namespace thresher::gui {

bool ScriptOption::isSetIn(const YamlText& config) const {
    return std::ranges::any_of(hyperparametersOf(config), [this](const YamlPath& path) {
        return spellings.contains(path.sliced(1).join('.').replace('-', '_'));
    });
}

std::vector<ScriptOption> optionsLeftOpenBy(const ScriptCall& call) {
    std::vector<std::string> arguments{call.folder, call.argsStyle};
    for (const Json& word : call.entrypoint.is_array() ? call.entrypoint : Json{"sh", "-c", call.entrypoint}) {
        arguments.push_back(displayText(word));
    }
    const std::string answer = askPython({.moduleName = "thresher.drafting.unused",
                                          .arguments = arguments,
                                          .mark = "@thresher options\n",
                                          .failure = "draft.failed",
                                          .subject = call.folder});
    std::vector<ScriptOption> options;
    for (const Json& one : Json::parse(answer.substr(0, answer.find('\n')))) {
        ScriptOption option{.name = textOf(textIn(one, "name")),
                            .values = textOf(textIn(one, "values")),
                            .help = textOf(textIn(one, "help"))};
        for (const Json& spelling : one.at("names")) {
            option.spellings << textOf(displayText(spelling));
        }
        options.push_back(std::move(option));
    }
    return options;
}

} // namespace thresher::gui
