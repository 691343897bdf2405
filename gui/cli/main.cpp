#include "common/messages/wording.h"
#include "gui/cli/command_line.h"
#include "gui/cli/output.h"
#include "gui/cli/prompts.h"
#include "gui/master/transport/ssh_transport.h"

#include <iostream>

#ifdef __GLIBC__
#include <malloc.h>
#endif

int main(int argc, char** argv) {
    using namespace thresher;
    std::ios::sync_with_stdio(false);
#ifdef __GLIBC__
    // Or each piece of a checkpoint would be given back to the system and faulted in again, at a second a gigabyte.
    ::mallopt(M_MMAP_THRESHOLD, 2 << 20);
    ::mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
    try {
        const char* asksFor = argc == 2 ? std::getenv(askingVariable) : nullptr;
        const int status = asksFor != nullptr ? cli::askForSsh(asksFor, argv[1]) : cli::execute(argc, argv);
        if (!std::cout.flush()) {
            fail("cli.cannot_write");
        }
        return status;
    } catch (const std::exception& error) {
        const Message message = messageOf(error);
        cli::printNotice(wording(message));
        // Read from argv, since the error may be that the command line could not be parsed.
        if (std::find(argv, argv + argc, std::string_view("--json")) != argv + argc) {
            cli::printJson({{"error", {{"code", message.code}, {"message", wording(message)}}}});
        }
        return exitStatusOf(error);
    }
}
