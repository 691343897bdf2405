#pragma once

#include <string>
#include <vector>

namespace thresher {

/// The words to put before `SHELL TEXT ARGUMENTS…`, so that a failure anywhere in a pipe is the pipe's. Where the shell
/// has no `pipefail`, bash stands in for it. A writer whose reader has had enough has not failed, which `pipefail`
/// cannot be told: `yes` is excused by name, and of a text with `| head` only the last pipe is judged.
/// A nested `sh -c` gets `pipefail` too.
inline std::vector<std::string> pipeLauncher() {
    return {"/bin/sh", "-c", R"sh(shell=$1 text=$2; shift 2
case $text in *'|head'* | *'| head'*) command -v bash >/dev/null || exec "$shell" -c "$text" "$@"
    exec bash -c "$text"'
set -- $? "${PIPESTATUS[@]}"; ended=$1; shift
while [ $# -gt 1 ]; do [ $1 = 0 ] || [ $1 = 141 ] || exit $1; shift; done; exit $ended' "$@"
esac
"$shell" -c 'set -o pipefail' 2>/dev/null || shell=$(command -v bash) || exec /bin/sh -c "$text" "$@"
exec "$shell" -c 'set -o pipefail; yes() { command yes "$@" || :; }; _nested() { case $2:$3 in -c:*\|*|-[a-z]c:*\|*)
shift; command bash -o pipefail "$@";; *) command "$@";; esac; }
if command -v bash >/dev/null; then sh() { _nested sh "$@"; }; bash() { _nested bash "$@"; }; fi; '"$text" "$@")sh",
            "sh"};
}

} // namespace thresher
