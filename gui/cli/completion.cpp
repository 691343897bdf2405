#include "gui/cli/completion.h"

#include <CLI/CLI.hpp>

namespace thresher::cli {

std::vector<std::string> completionsOf(const CLI::App& program, const std::vector<std::string>& words) {
    const auto childrenOf = [](const CLI::App* command) {
        return command->get_subcommands([](const CLI::App* child) { return !child->get_group().empty(); });
    };
    const CLI::App* command = &program;
    for (std::size_t index = 0; index + 1 < words.size(); ++index) {
        for (const CLI::App* child : childrenOf(command)) {
            command = child->get_name() == words[index] ? child : command;
        }
    }
    const std::string begun = words.empty() ? "" : words.back();
    std::vector<std::string> offers;
    if (begun.starts_with('-')) {
        for (const CLI::Option* option :
             command->get_options([](const auto* one) { return !one->get_group().empty(); })) {
            std::ranges::transform(option->get_lnames(), std::back_inserter(offers),
                                   [](const std::string& name) { return "--" + name; });
        }
    } else {
        std::ranges::transform(childrenOf(command), std::back_inserter(offers),
                               [](const CLI::App* child) { return child->get_name(); });
    }
    std::erase_if(offers, [&](const std::string& offer) { return !offer.starts_with(begun); });
    return offers;
}

} // namespace thresher::cli
