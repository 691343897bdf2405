#pragma once

#include "gui/client/client.h"

/// Trials for the user's own TensorBoard.
namespace thresher {

/// Writes the trial's scalars, as float32, into `root/experiment-N/trial-N`. Names the points that damage has cost.
std::vector<Message> writeEvents(Client& client, const api::TrialView& trial, const fs::path& root);

/// Whether it is on the PATH.
bool hasTensorBoard();
/// It listens on loopback alone. Port 0 is any free one.
std::vector<std::string> tensorBoardCommand(const fs::path& root, std::optional<int> port);

} // namespace thresher
