#pragma once

#include "gui/api/api.h"

/// How the command line shows the master's records: JSON whose keys scripts rely on, and tables for people.
namespace thresher::cli {

Json toJson(const api::ExperimentView& experiment);
Json toJson(const Trial& trial);
Json toJson(const Run& run);
Json toJson(const Checkpoint& checkpoint);
Json toJson(const api::AgentView& agent);
Json toJson(const api::SlotView& slot);
Json toJson(const Model& model);
Json toJson(const Finding& finding);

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
/// "0.31 ± 0.02 (3)", or nothing without `repeats`.
std::string seedsText(const Trial& trial);
/// "Steps", "Epoch" or "Reports"
std::string stepsTitle(StepAxis axis);
void printExperiment(const api::ExperimentView& experiment);
void printFindings(const std::vector<Finding>& findings);
/// Prints them, and gives the exit status.
int reportFindings(const std::vector<Finding>& findings, bool asJson);
/// Best first.
void printTrials(const api::ExperimentView& experiment, std::vector<Trial> trials, std::size_t most = SIZE_MAX);

} // namespace thresher::cli
