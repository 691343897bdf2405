#pragma once

#include "gui/api/public_json.h"

/// How the command line shows experiments, trials and findings to people.
namespace thresher::cli {

/// "3 running, 12 stopped"
std::string trialCountsText(const api::ExperimentView& experiment);
/// "0.31 ± 0.02 (3)", or nothing without `repeats`.
std::string seedsText(const api::TrialView& trial);
/// "Steps", "Epoch", "Reports" or "Seconds"
std::string stepsTitle(StepAxis axis);
void printExperiment(const api::ExperimentView& experiment);
void printFindings(const std::vector<Finding>& findings);
/// Prints the findings, and gives the exit status.
int reportFindings(const std::vector<Finding>& findings, bool asJson);
/// Best first.
void printTrials(const api::ExperimentView& experiment, std::vector<api::TrialView> trials,
                 std::size_t most = SIZE_MAX);

} // namespace thresher::cli
