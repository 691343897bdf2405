#include "gui/cli/command_group.h"

#include "gui/cli/output.h"

namespace thresher::cli {

CommandGroup::CommandGroup(CLI::App& app, Invocation& invocation) : m_app(app), m_invocation(invocation) {
    app.require_subcommand(0, 1);
    app.add_option("--workspace", invocation.common.workspace,
                   "The data folder; else THRESHER_WORKSPACE, else ~/.local/share/thresher")
        ->type_name("DIR");
    app.add_flag("--json", invocation.common.json, "Print one JSON document, for scripts");
}

CommandGroup CommandGroup::addGroup(const std::string& name, const std::string& help) {
    CLI::App& command = *m_app.add_subcommand(name, help);
    command.footer("");
    return {command, m_invocation};
}

int report(const Arguments& arguments, const Json& forScripts, const std::string& forPeople) {
    if (arguments.json) {
        printJson(forScripts);
    } else {
        printTable({{forPeople}});
    }
    return 0;
}

} // namespace thresher::cli
