#include "gui/pages/report/report_secrets.h"

#include "common/config/secret_names.h"
#include "common/os/process.h"
#include "gui/client/code_snapshot.h"

#include <QString>

namespace thresher::gui {
namespace {

void dropVariableValues(Json& variables) {
    if (variables.is_string()) {
        const auto text = variables.get<std::string>();
        variables = text.substr(0, text.find('=')) + "=…";
    } else if (variables.is_structured()) {
        for (Json& child : variables) {
            // In a map of variables, the name is the key.
            if (variables.is_object() && !child.is_structured()) {
                child = "…";
            } else {
                dropVariableValues(child);
            }
        }
    }
}

/// A secret too short to be looked for everywhere can still be found in its own command.
void maskCommand(Json& command) {
    for (const CommandValue& option : valuesInCommand(command)) {
        const auto mask = [&](Json& word) {
            if (word.is_string()) {
                word = QString::fromStdString(word.get<std::string>())
                           .replace(QString::fromStdString(option.value), QString::fromUtf8(Secrets::mask))
                           .toStdString();
            }
        };
        if (!option.value.empty() && isSecretOption(option)) {
            // A text is a range of one element: itself.
            std::for_each(command.begin(), command.end(), mask);
        }
    }
}

} // namespace

Secrets secretsForReport(Client& client, const std::vector<api::ExperimentView>& experiments,
                         const std::vector<api::TrialView>& trials) {
    Secrets secrets;
    secrets.addVariables(currentEnvironment());
    for (const api::AgentView& agent : client.call(api::ListAgents{}).agents) {
        secrets.addConfig(agent.server.settings);
        secrets.addConfig(agent.facts.settings);
    }
    for (const api::ExperimentView& experiment : experiments) {
        for (int revision = 1; revision <= experiment.revision; ++revision) {
            secrets.addConfig(client.call(api::GetConfig{experiment.id, revision}).config);
            const Message error = errorOf([&] {
                for (const auto& [path, contents] : fetchCode(client, experiment.id, revision)) {
                    secrets.addFile(path, contents);
                }
            });
            // Code is refused to those from whom the master hides its secrets anyway, and an import has none.
            if (error && !error.code.starts_with("person.") && error.code != "snapshot.unreadable") {
                throw Failure(error, false);
            }
        }
    }
    std::map<std::string, std::set<std::string>> values;
    for (const api::TrialView& trial : trials) {
        const Json flat = trial.hparams.is_object() ? flattenMaps(trial.hparams) : Json::object();
        for (const auto& [name, value] : flat.items()) {
            if (value.is_string() && values[name].insert(value.get<std::string>()).second) {
                secrets.addVariables({{name, value.get<std::string>()}});
            }
        }
    }
    return secrets.withoutPlainWords();
}

Json publicConfig(Json config, const Secrets& secrets) {
    config.erase("webhook");
    if (const Json::json_pointer variables("/environment/environment_variables"); config.contains(variables)) {
        dropVariableValues(config[variables]);
    }
    for (const char* key : {"entrypoint", "resume_args"}) {
        if (config.contains(key) && !config[key].is_null()) {
            maskCommand(config[key]);
        }
    }
    return secrets.maskedOptions(std::move(config));
}

} // namespace thresher::gui
