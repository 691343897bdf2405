#include "gui/models/line_diff.h"

#include <algorithm>
#include <span>

namespace thresher::gui {
namespace {

using DiffKind = DiffLine::Kind;

/// By their longest common subsequence. Beyond a few million pairs of lines, all count as changed.
void alignLines(std::span<const QString> before, std::span<const QString> after, std::vector<DiffLine>& lines) {
    constexpr std::size_t mostPairs = 16'000'000;
    const std::size_t width = after.size() + 1;
    std::size_t left = 0;
    std::size_t right = 0;
    if (before.size() * after.size() <= mostPairs) {
        std::vector<std::uint16_t> common((before.size() + 1) * width);
        const auto at = [&](std::size_t row, std::size_t column) -> std::uint16_t& {
            return common[(row * width) + column];
        };
        for (std::size_t row = before.size(); row-- > 0;) {
            for (std::size_t column = after.size(); column-- > 0;) {
                at(row, column) = before[row] == after[column] ? at(row + 1, column + 1) + 1
                                                               : std::max(at(row + 1, column), at(row, column + 1));
            }
        }
        while (left < before.size() && right < after.size()) {
            if (before[left] == after[right]) {
                lines.push_back({DiffKind::Same, before[left++]});
                ++right;
            } else if (at(left + 1, right) >= at(left, right + 1)) {
                lines.push_back({DiffKind::Removed, before[left++]});
            } else {
                lines.push_back({DiffKind::Added, after[right++]});
            }
        }
    }
    for (const QString& line : before.subspan(left)) {
        lines.push_back({DiffKind::Removed, line});
    }
    for (const QString& line : after.subspan(right)) {
        lines.push_back({DiffKind::Added, line});
    }
}

} // namespace

std::vector<DiffLine> diffLines(const QStringList& before, const QStringList& after, int context) {
    const auto head = std::ranges::mismatch(before, after).in1 - before.begin();
    const auto tail = std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(), after.rend() - head).first -
                      before.rbegin();
    std::vector<DiffLine> all;
    const auto keep = [&](const QStringList& lines) {
        std::ranges::transform(lines, std::back_inserter(all),
                               [](const QString& line) { return DiffLine{.text = line}; });
    };
    keep(before.first(head));
    alignLines(std::span(before).subspan(head, before.size() - head - tail),
               std::span(after).subspan(head, after.size() - head - tail), all);
    keep(before.last(tail));

    std::vector<DiffLine> shown;
    std::ptrdiff_t next = 0;
    for (std::ptrdiff_t index = 0; index < std::ssize(all); ++index) {
        if (all[index].kind == DiffKind::Same) {
            continue;
        }
        if (index - context > next) {
            shown.push_back({DiffKind::Gap});
            next = index - context;
        }
        for (; next <= index + context && next < std::ssize(all); ++next) {
            shown.push_back(all[next]);
        }
    }
    return shown;
}

} // namespace thresher::gui
