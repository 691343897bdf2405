#pragma once

#include "common/base/json.h"

#include <QLocale>

#include <cmath>

namespace thresher::gui {

/// A range of positions; empty until it includes one.
struct Extent {
    double low = INFINITY;
    double high = -INFINITY;

    /// Ignores what is not finite.
    void include(double position);
    void include(const Extent& other);
    [[nodiscard]] bool isEmpty() const { return low > high; }
    [[nodiscard]] bool contains(double position) const { return low <= position && position <= high; }
    [[nodiscard]] double span() const { return high - low; }
    [[nodiscard]] double at(double share) const { return low + (share * span()); }
    [[nodiscard]] double shareOf(double position) const { return (position - low) / span(); }
    /// With that share of its span more on each side. An empty extent, or one of one position, gets some width.
    [[nodiscard]] Extent padded(double share) const;
    bool operator==(const Extent&) const = default;
};

struct Tick {
    double position = 0;
    QString label;
    bool operator==(const Tick&) const = default;
};

/// Turns values into positions, which are their logarithms on a log scale, and positions into words.
struct Axis {
    /// `Epochs` have whole ticks as long as there are a few, and points in between.
    enum class Kind : std::uint8_t { Number, Whole, Milliseconds, Category, Epochs };

    QString title;
    Kind kind = Kind::Number;
    bool isLog = false;
    std::vector<Json> categories;

    /// NaN for a value that has no place.
    [[nodiscard]] double place(double value) const;
    [[nodiscard]] QString textAt(double position, const QLocale& locale = {}) const;
    /// At round values; no more than about `most`.
    [[nodiscard]] std::vector<Tick> ticks(const Extent& extent, double most, const QLocale& locale = {}) const;
    /// What shows all of `data`, with some air.
    [[nodiscard]] Extent around(const Extent& data, double margin) const;
};

} // namespace thresher::gui
