#pragma once

#include "gui/client/client.h"

#include <CLI/CLI.hpp>

#include <memory>

namespace thresher::cli {

/// What every command is given. A command with options derives a struct from it, whose `declare(CLI::App&)` binds the
/// options to its fields.
struct Arguments {
    fs::path workspace;
    bool json = false;
    /// For `run` and `track`: the words after `--`, as they were typed.
    std::optional<std::vector<std::string>> command;

    /// For a command that runs another.
    [[nodiscard]] Arguments common() const { return *this; }

    /// Whether the workspace of the environment, or the default one, has yet to be made. One that `--workspace` names
    /// is refused if it is absent.
    [[nodiscard]] bool isUnused() const;
    /// Refuses a workspace that is absent. Only a command that has something to put there makes one.
    [[nodiscard]] Workspace open() const;
    /// To the master of `open()`, or for an unused workspace to a stand-in. It says so then, and also for a copy.
    [[nodiscard]] Client connect() const;
    [[nodiscard]] Client makeAndConnect() const { return Client(Workspace(workspace)); }
    /// For a look at this machine's agent, which a new user may take first.
    [[nodiscard]] Client connectToAgents() const { return isUnused() ? makeAndConnect() : connect(); }
};

/// What parsing the command line finds.
struct Invocation {
    Arguments common;
    /// Empty unless a command was named. Gives the exit status: 0 done, 1 the work failed, 2 bad input.
    std::function<int()> run;
};

/// The program itself, or a word such as `trial`, under which commands stand. Help lists them in the order of adding.
class CommandGroup {
public:
    /// Gives `app` the options that may stand at any level.
    CommandGroup(CLI::App& app, Invocation& invocation);

    CommandGroup addGroup(const std::string& name, const std::string& help);

    /// `defaults` also tells apart the commands that share one function.
    template <std::derived_from<Arguments> Own>
    CLI::App& add(const std::string& name, const std::string& help, int (*run)(const Own&), Own defaults = {}) {
        CLI::App& command = addGroup(name, help).m_app;
        const auto arguments = std::make_shared<Own>(std::move(defaults));
        if constexpr (!std::same_as<Own, Arguments>) {
            arguments->declare(command);
        }
        command.callback([&invocation = m_invocation, arguments, run] {
            static_cast<Arguments&>(*arguments) = invocation.common;
            invocation.run = [arguments, run] { return run(*arguments); };
        });
        return command;
    }

    /// For a command that only our own programs run. Help and completion leave it out.
    void addHidden(const std::string& name, int (*run)(const Arguments&)) { add(name, "", run).group(""); }

private:
    CLI::App& m_app;
    Invocation& m_invocation;
};

/// Prints one of the two, and gives status 0.
int report(const Arguments& arguments, const Json& forScripts, const std::string& forPeople);

} // namespace thresher::cli
