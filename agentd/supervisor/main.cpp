#include "agentd/supervisor/supervisor.h"
#include "common/base/message.h"
#include "common/messages/wording.h"

#include <cstdio>

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

int main(int argc, char** argv) {
    using namespace thresher;
    if (argc < 2 || ::fcntl(inheritedLock, F_SETFD, FD_CLOEXEC) != 0 ||
        ::fcntl(inheritedSocket, F_SETFD, FD_CLOEXEC) != 0) {
        std::ignore = std::fputs("thresher-supervisor is started by thresher-agentd, not by hand.\n", stderr);
        return 2;
    }
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
    try {
        supervise({argv[1]});
        return 0;
    } catch (const std::exception& error) {
        // The agent ends the run's processes, and reports these words.
        std::ignore = std::fputs(wording(messageOf(error)).c_str(), stderr);
        return 1;
    }
}
