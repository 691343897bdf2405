#pragma once

#include <string>
#include <vector>

namespace thresher {

/// The words to put before `SHELL TEXT ARGUMENTS…`, so that a failure anywhere in a pipe is the pipe's. A writer whose
/// reader has had enough, such as `yes`, has not failed. Where the shell has no `pipefail`, bash stands in for it.
inline std::vector<std::string> pipeLauncher() {
    return {"/bin/sh", "-c", R"sh(shell=$1 text=$2; shift 2
"$shell" -c 'set -o pipefail' 2>/dev/null || shell=$(command -v bash) || exec /bin/sh -c "$text" "$@"
exec "$shell" -c 'set -o pipefail; yes() { command yes "$@" || :; }; trap "[ \$? != 141 ] || exit 0" EXIT; '"$text" "$@")sh",
            "sh"};
}

} // namespace thresher
