#pragma once

#include "gui/cli/command_group.h"

/// The commands of `thresher`. Each stands in one file with its options, and these functions add them to their groups.
namespace thresher::cli {

void addAgentCommands(CommandGroup& program);
void addCheckpointCommands(CommandGroup& program);
void addInit(CommandGroup& program);
void addConfigCommands(CommandGroup& program);
void addWorkspaceCommands(CommandGroup& program);
void addExperimentCommands(CommandGroup& program);
void addMasterCommands(CommandGroup& program);
void addModelCommands(CommandGroup& program);
void addPersonCommands(CommandGroup& program);
void addAttachCommands(CommandGroup& program);
void addRunAndDemo(CommandGroup& program);
void addSearchCommands(CommandGroup& program);
void addShellCommands(CommandGroup& program);
void addTensorboard(CommandGroup& program);
void addTrackAndImport(CommandGroup& program);
void addTrialCommands(CommandGroup& program);
void addWebhookCommands(CommandGroup& program);

void addExperimentExportAndImport(CommandGroup& experiment);
void addExperimentLogs(CommandGroup& experiment);
void addExperimentOutputs(CommandGroup& experiment);
void addExperimentTables(CommandGroup& experiment);
void addExperimentDownload(CommandGroup& experiment);
void addExperimentCreate(CommandGroup& experiment);
void addExperimentWait(CommandGroup& experiment);
void addExperimentRecheck(CommandGroup& experiment);
void addExperimentInsights(CommandGroup& experiment);

void addTrialLogs(CommandGroup& trial);
void addTrialMedia(CommandGroup& trial);
void addTrialMetrics(CommandGroup& trial);
void addTrialOutputs(CommandGroup& trial);
void addTrialDownload(CommandGroup& trial);
void addTrialReproduce(CommandGroup& trial);

void addWorkspaceMove(CommandGroup& workspace);

// What one command borrows from another. Those that give a number give the exit status.

/// Prints the config's warnings, and refuses one with errors.
Json checkedConfig(const fs::path& file, const std::vector<std::string>& overrides);
int showExperiment(const Arguments& arguments, const api::ExperimentView& experiment);
/// Says that the experiment has started, waits for its end, and prints the result.
int announceAndWait(const Arguments& arguments, const api::ExperimentView& experiment);
/// Prints the log of the experiment's first trial until that trial ends.
int followFirstTrial(const Arguments& arguments, ExperimentId experiment);
/// Without a folder, into `checkpoints/UUID`.
int downloadOneCheckpoint(const Arguments& arguments, const std::string& uuid, const fs::path& chosenFolder,
                          bool overwrite);

} // namespace thresher::cli
