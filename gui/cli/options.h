#pragma once

#include "gui/cli/command_group.h"

/// Options that commands in several files have.
namespace thresher::cli {

void addId(CLI::App& command, std::int64_t& id, const char* name = "ID");
/// A positional argument that must be given.
void addWord(CLI::App& command, const char* name, std::string& word, const char* help);
void addPath(CLI::App& command, const char* name, fs::path& path, const char* help);
/// An option for which an empty text differs from none.
void addText(CLI::App& command, const char* name, std::optional<std::string>& text, const char* help);
void addAssignments(CLI::App& command, std::vector<std::string>& assignments, const char* help);
void addOverrides(CLI::App& command, std::vector<std::string>& overrides);
void addConfigFile(CLI::App& command, fs::path& file, std::vector<std::string>& overrides);
void addCpuSlots(CLI::App& command, std::optional<int>& count);
void addPort(CLI::App& command, std::optional<int>& port);
void addCsv(CLI::App& command, bool& csv);
/// For a command that writes one file.
void addOverwrite(CLI::App& command, bool& overwrite);
/// For a command that fetches checkpoints.
void addDownloadOptions(CLI::App& command, fs::path& folder, bool& overwrite);

/// For a command that takes only the number of an experiment or a trial.
struct IdArguments : Arguments {
    std::int64_t id = 0;

    void declare(CLI::App& command) { addId(command, id); }
};

} // namespace thresher::cli
