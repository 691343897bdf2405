#pragma once

#include <QStringList>

#include <vector>

namespace thresher::gui {

struct DiffLine {
    enum class Kind : std::uint8_t { Same, Removed, Added, Gap };

    Kind kind = Kind::Same;
    QString text;
};

/// The lines that differ, with `context` lines around them and a Gap for the rest. Empty for equal texts.
std::vector<DiffLine> diffLines(const QStringList& before, const QStringList& after, int context = 3);

} // namespace thresher::gui
