#pragma once

#include "gui/client/server_care.h"

namespace thresher::cli {

/// Prints the steps, and puts ssh's questions to the terminal. Without one, answers are read from standard input, a
/// line each; at its end, they are declined.
ServerCare::Attendant terminalAttendant();

/// What this program does when ssh starts it as its SSH_ASKPASS: it hands the question to the master, and prints the
/// answer that some client gives.
int askForSsh(const std::string& agent, const std::string& prompt);

} // namespace thresher::cli
