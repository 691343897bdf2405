#include "common/os/command_input.h"

#include "common/os/stream.h"

namespace thresher {

CommandResult runCommandWithInput(const std::vector<std::string>& command,
                                  const std::function<void(const ByteSink&)>& produce) {
    // A file, since a pipe that nobody drains meanwhile could stall the command.
    const File output = namelessFile();
    auto ends = socketPair();
    const ChildProcess child(command, currentEnvironment(), {ends[1].get(), output.descriptor(), output.descriptor()});
    ends[1] = {};
    bool isReading = true;
    produce([&](std::string_view bytes) {
        while (isReading && !bytes.empty()) {
            const std::size_t sent = sendSome(ends[0].get(), bytes);
            bytes.remove_prefix(sent);
            isReading = sent > 0;
        }
        return isReading;
    });
    ends[0] = {};
    const bool hasSucceeded = child.succeeds() && isReading;
    return {hasSucceeded, output.read(0, output.size())};
}

} // namespace thresher
