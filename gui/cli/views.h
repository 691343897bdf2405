#pragma once

#include "gui/master/api.h"

/// How the command line shows the master's records: JSON whose keys scripts rely on, and tables for people.
namespace thresher::cli {

Json toJson(const api::ExperimentView& experiment);
Json toJson(const Trial& trial);
Json toJson(const Run& run);
Json toJson(const Checkpoint& checkpoint);
Json toJson(const api::AgentView& agent);
Json toJson(const api::SlotView& slot);
Json toJson(const Model& model);

template <class T>
Json toJson(const std::vector<T>& items) {
    Json list = Json::array();
    for (const T& item : items) {
        list.push_back(toJson(item));
    }
    return list;
}

/// "3 running, 12 stopped"
std::string trialCountsText(const api::ExperimentView& experiment);
void printExperiment(const api::ExperimentView& experiment);
/// Best first.
void printTrials(const api::ExperimentView& experiment, std::vector<Trial> trials, std::size_t most = SIZE_MAX);

} // namespace thresher::cli
