#pragma once

#include <string>
#include <vector>

namespace thresher {

/// The words to put before `SHELL TEXT ARGUMENTS…`, so that a failure anywhere in a pipe counts, in a nested `sh -c`
/// too. Where the shell has no `pipefail`, bash stands in for it. A writer whose reader has had enough has not failed,
/// which `pipefail` cannot be told: `yes` is excused by name, and with `| head` a trap looks at each pipe's statuses.
inline std::vector<std::string> pipeLauncher() {
    return {"/bin/sh", "-c", R"sh(shell=$1 text=$2; shift 2
case $text in
*'|head'* | *'| head'*) needs='[ -n "$BASH" ]'
    rule='_judge() { while [ $# -gt 1 ]; do [ $1 = 0 ] || [ $1 = 141 ] || exit $1; shift; done; }
    trap "_judge \${PIPESTATUS[@]}" DEBUG EXIT';;
*) needs='set -o pipefail' rule='set -o pipefail; yes() { command yes "$@" || :; }';;
esac
"$shell" -c "$needs" 2>/dev/null || shell=$(command -v bash) || exec /bin/sh -c "$text" "$@"
export THRESHER_PIPES='_nested() { case $2:$3 in
    -c:*\|* | -[a-z]c:*\|*) _flag=$2 _text=$3; shift 3; command bash $_flag "$THRESHER_PIPES$_text" "$@";;
    *) command "$@";; esac; }
if command -v bash >/dev/null; then sh() { _nested sh "$@"; }; bash() { _nested bash "$@"; }; fi
'"$rule; "
exec "$shell" -c "$THRESHER_PIPES$text" "$@")sh",
            "sh"};
}

} // namespace thresher
