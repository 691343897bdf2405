#include "gui/cli/options.h"

#include "common/wire/agent_protocol.h"

namespace thresher::cli {

void addId(CLI::App& command, std::int64_t& id, const char* name) {
    command.add_option(name, id, "Its number")->type_name("")->required();
}

void addWord(CLI::App& command, const char* name, std::string& word, const char* help) {
    command.add_option(name, word, help)->type_name("")->required();
}

void addPath(CLI::App& command, const char* name, fs::path& path, const char* help) {
    command.add_option(name, path, help)->type_name("")->required();
}

void addText(CLI::App& command, const char* name, std::optional<std::string>& text, const char* help) {
    command.add_option_function<std::string>(name, [&text](const std::string& given) { text = given; }, help);
}

void addAssignments(CLI::App& command, std::vector<std::string>& assignments, const char* help) {
    command.add_option("SETTING", assignments, help)->type_name("KEY=VALUE")->required();
}

void addOverrides(CLI::App& command, std::vector<std::string>& overrides) {
    command.add_option("--set", overrides, "Override a key, as in searcher.max_trials=8; may be repeated")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
}

void addConfigFile(CLI::App& command, fs::path& file, std::vector<std::string>& overrides) {
    addPath(command, "FILE", file, "The experiment's YAML config");
    addOverrides(command, overrides);
}

void addCpuSlots(CLI::App& command, std::optional<int>& count) {
    command.add_option("--cpu-slots", count, "Run up to N trials at once on this machine's CPUs")
        ->check(CLI::Range(1, wire::mostCpuSlots).description(""))
        ->type_name("N");
}

void addPort(CLI::App& command, std::optional<int>& port) {
    command.add_option("--port", port, "On this machine")->check(CLI::Range(1, 65535).description(""))->type_name("N");
}

void addCsv(CLI::App& command, bool& csv) {
    command.add_flag("--csv", csv, "Print CSV");
}

void addOverwrite(CLI::App& command, bool& overwrite) {
    command.add_flag("--overwrite", overwrite, "Replace the file if it is there");
}

void addDownloadOptions(CLI::App& command, fs::path& folder, bool& overwrite) {
    command.add_option("-o,--output,--output-dir", folder, "Where its files go; by default checkpoints/UUID")
        ->type_name("DIR");
    command.add_flag("--overwrite", overwrite, "Replace files that are there with other contents");
}

} // namespace thresher::cli
