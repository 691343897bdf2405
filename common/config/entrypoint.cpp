#include "common/config/entrypoint.h"

#include "common/config/pipe_launcher.h"

#include <algorithm>
#include <cctype>

namespace thresher {
namespace {

void addNames(const Json& group, const std::string& prefix, std::vector<std::string>& names) {
    for (const auto& [name, entry] : group.items()) {
        names.push_back(prefix + name);
        if (entry.is_object() && !entry.contains("type")) {
            addNames(entry, prefix + name + ".", names);
        }
    }
}

/// Stored configs lack the keys of later releases.
bool hasValue(const Json& value) {
    return value.is_object() ? std::ranges::any_of(value, hasValue) : !value.is_null();
}

bool isShellWithPipe(const std::vector<std::string>& words) {
    if (words.size() < 3 || words[1] != "-c" || words[2].find('|') == std::string::npos) {
        return false;
    }
    const std::string program = words[0].substr(words[0].rfind('/') + 1);
    return program == "sh" || program == "bash";
}

} // namespace

bool namesTrialClass(const Json& entrypoint) {
    const std::string text = entrypoint.is_string() ? entrypoint.get<std::string>() : "";
    return std::ranges::count(text, ':') == 1 && std::ranges::all_of(text, [](unsigned char c) {
               return std::isalnum(c) != 0 || c == '_' || c == '.' || c == ':';
           });
}

bool namesFunction(const std::string& entrypoint) {
    const std::string name = entrypoint.substr(entrypoint.find(':') + 1);
    return namesTrialClass(entrypoint) && name == lowerCase(name);
}

bool isOptunaObjective(const Json& config) {
    return config.value("args_style", Json()) == "optuna" && namesTrialClass(config.value("entrypoint", Json()));
}

std::vector<std::string> placeholdersIn(const Json& texts) {
    std::vector<std::string> names;
    for (const Json& item : texts) {
        const std::string text = item.is_string() ? item.get<std::string>() : "";
        for (auto end = text.find("}}"); end != std::string::npos; end = text.find("}}", end + 2)) {
            const std::string_view before =
                std::string_view(text).substr(0, end).substr(end - std::min<std::size_t>(end, 1000));
            const auto start = before.rfind("{{");
            std::string name(start == std::string::npos ? "" : before.substr(start + 2));
            name.erase(0, name.find_first_not_of(' '));
            name.erase(name.find_last_not_of(' ') + 1);
            const auto isOfName = [](unsigned char c) {
                return std::isalnum(c) != 0 || c > 127 || c == '_' || c == '.' || c == '-';
            };
            if (!name.empty() && name.front() != '.' && std::ranges::all_of(name, isOfName)) {
                names.push_back(std::move(name));
            }
        }
    }
    return names;
}

std::vector<std::string> knownPlaceholders(const Json& config) {
    std::vector<std::string> names{"seed", "slots", "output_dir", "trial_id", "length", "args"};
    if (const Json style = config.value("args_style", Json()); style == "json" || style == "yaml") {
        names.emplace_back("hparams_file");
    }
    if (!config.value("after", Json()).is_null()) {
        names.insert(names.end(), {"after.checkpoint", "after.outputs"});
    }
    std::ranges::copy_if(placeholdersIn(config.value("entrypoint", Json())), std::back_inserter(names),
                         [](const std::string& name) { return name.starts_with("env."); });
    if (const auto space = config.find("hyperparameters"); space != config.end() && space->is_object()) {
        addNames(*space, "", names);
    }
    return names;
}

bool isPlain(const Json& config) {
    const auto isSet = [&](const char* key) { return hasValue(config.value(key, Json())); };
    const std::vector<std::string> known = knownPlaceholders(config);
    const auto isKnown = [&](const std::string& name) { return std::ranges::count(known, name) > 0; };
    const Json& entrypoint = config.at("entrypoint");
    const bool asksForMetrics = isSet("metrics") && config["metrics"].value("source", Json()) != "none";
    return !namesTrialClass(entrypoint) && (isSet("args_style") || asksForMetrics || isSet("checkpoint_pattern") ||
                                            std::ranges::any_of(placeholdersIn(entrypoint), isKnown));
}

std::vector<std::string> launcherOf(const std::string& module, const std::string& argument) {
    return {"python3", "-c",
            "import sys; sys.path[:] = filter(None, sys.path); import runpy; runpy.run_module('" + module +
                "', run_name='__main__', alter_sys=True)",
            argument};
}

std::vector<std::string> commandOf(const Json& config) {
    const Json& entrypoint = config.at("entrypoint");
    if (isPlain(config)) {
        // Python's own modules go before a project's signal.py, and the script does not wait for site-packages.
        return {"python3", "-S", "-c",
                "import sys; sys.path.sort(key=lambda folder: not folder.startswith(sys.base_prefix + '/lib')); "
                "from thresher.plain.start import main; main()"};
    }
    const bool usesMpi = hasValue(config.value("mpi", Json()));
    std::vector<std::string> words;
    if (usesMpi) {
        words = launcherOf("thresher.launch.mpi", "--");
    }
    std::vector<std::string> own;
    if (entrypoint.is_array()) {
        own = entrypoint.get<std::vector<std::string>>();
    } else if (namesTrialClass(entrypoint)) {
        own = launcherOf("thresher.launch.entry", entrypoint);
    } else {
        own = {"/bin/sh", "-c", entrypoint};
    }
    if (isShellWithPipe(own)) {
        own.erase(own.begin() + 1);
        std::ranges::copy(pipeLauncher(), std::back_inserter(words));
    }
    words.insert(words.end(), own.begin(), own.end());
    return words;
}

} // namespace thresher
