#!/usr/bin/env bash
# Brings the given .ts files, or else those here, in line with the source. New phrases are marked unfinished.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
(($#)) || set -- "$root"/translations/*.ts
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
"${THRESHER_BUILD:-$root/build}/translations/list_phrases" >"$scratch/phrases.cpp"
for file; do
    # English is the source's own language, and needs only the plurals.
    only=()
    ! grep -q ' language="en"' "$file" || only=(-pluralonly)
    "$CONDA_PREFIX/lib/qt6/bin/lupdate" -silent -no-obsolete -locations none -disable-heuristic sametext \
        -disable-heuristic similartext "${only[@]}" -I "$root" \
        "$root"/gui/{session,look,models,charts,editor,pages,window} "$scratch/phrases.cpp" -ts "$file"
done
