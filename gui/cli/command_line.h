#pragma once

namespace thresher::cli {

/// Parses the command line, runs the command that it names, and gives the exit status.
int execute(int argc, char** argv);

} // namespace thresher::cli
