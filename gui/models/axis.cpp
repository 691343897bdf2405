#include "gui/models/axis.h"

#include "gui/look/display.h"

#include <algorithm>

namespace thresher::gui {
namespace {

/// 1, 2 or 5 times a power of ten, and at least `rough`.
double roundInterval(double rough) {
    const double power = std::pow(10.0, std::floor(std::log10(rough)));
    for (const double multiple : {1, 2, 5}) {
        if (multiple * power >= rough) {
            return multiple * power;
        }
    }
    return 10 * power;
}

std::vector<double> multiplesIn(const Extent& extent, double interval) {
    constexpr int most = 100;
    std::vector<double> all;
    const double first = std::ceil(extent.low / interval);
    for (int index = 0; index < most && (first + index) * interval <= extent.high; ++index) {
        all.push_back(((first + index) * interval) + 0.0);
    }
    return all;
}

QString shortNumber(double value, int digits, const QLocale& locale) {
    return locale.toString(value, 'g', digits).toLower().replace("e-0", "e-").replace("e+0", "e").replace("e+", "e");
}

/// With as many digits as tell it from its neighbours.
QString tickLabel(double value, double interval, const Extent& extent, const QLocale& locale) {
    const double largest = std::max(std::abs(extent.low), std::abs(extent.high));
    const int finest = static_cast<int>(std::floor(std::log10(interval)));
    for (const auto& [power, prefix] : {std::pair{9, "G"}, {6, "M"}, {3, "k"}}) {
        const double unit = std::pow(10.0, power);
        if (value != 0 && largest >= std::max(unit, 1e4) && largest < 1000 * unit && power - finest <= 2) {
            return locale.toString(value / unit, 'f', std::max(0, power - finest)) + prefix;
        }
    }
    if (largest >= 1e9 || largest < 1e-3) {
        return shortNumber(value, std::clamp(static_cast<int>(std::log10(largest / interval)) + 2, 1, 15), locale);
    }
    return locale.toString(value, 'f', std::max(0, -finest));
}

std::vector<Tick> evenTicks(const Extent& extent, double most, double finest, const QLocale& locale) {
    const double interval = roundInterval(std::max(extent.span() / most, finest));
    std::vector<Tick> ticks;
    for (const double value : multiplesIn(extent, interval)) {
        ticks.push_back({value, tickLabel(value, interval, extent, locale)});
    }
    return ticks;
}

std::vector<Tick> logTicks(const Extent& extent, double most, const QLocale& locale) {
    std::vector<Tick> ticks;
    if (extent.span() < 1) {
        ticks = evenTicks({std::pow(10, extent.low), std::pow(10, extent.high)}, most, 1e-300, locale);
        std::ranges::for_each(ticks, [](Tick& tick) { tick.position = std::log10(tick.position); });
        return ticks;
    }
    const auto multiples = extent.span() * 3 <= most ? std::vector{1.0, 2.0, 5.0} : std::vector{1.0};
    for (const double power : multiplesIn({extent.low - 1, extent.high}, std::ceil(extent.span() / most))) {
        for (const double multiple : multiples) {
            if (const double position = power + std::log10(multiple); extent.contains(position)) {
                ticks.push_back({position, shortNumber(multiple * std::pow(10, power), 4, locale)});
            }
        }
    }
    return ticks;
}

std::vector<Tick> timeTicks(const Extent& extent, double most, const QLocale& locale) {
    std::pair unit{1000.0, "s"};
    for (const auto& larger : {std::pair{60'000.0, "min"}, {3'600'000.0, "h"}, {86'400'000.0, "d"}}) {
        unit = extent.span() >= 3 * larger.first ? larger : unit;
    }
    auto ticks = evenTicks({extent.low / unit.first, extent.high / unit.first}, most, 0.001, locale);
    for (Tick& tick : ticks) {
        tick = {tick.position * unit.first, tick.label + " " + unit.second};
    }
    return ticks;
}

} // namespace

void Extent::include(double position) {
    if (std::isfinite(position)) {
        // Clamped, so that the span of a diverged loss does not overflow.
        position = std::clamp(position, -1e300, 1e300);
        low = std::min(low, position);
        high = std::max(high, position);
    }
}

void Extent::include(const Extent& other) {
    include(other.low);
    include(other.high);
}

Extent Extent::padded(double share) const {
    if (isEmpty()) {
        return {0, 1};
    }
    const double largest = std::max(std::abs(low), std::abs(high));
    double pad = span() * share;
    if (span() <= std::max(largest * 1e-12, 1e-290)) {
        pad = largest > 1e-290 ? largest * 0.05 : 1;
    }
    return {low - pad, high + pad};
}

double Axis::place(double value) const {
    if (!std::isfinite(value) || (isLog && value <= 0)) {
        return NAN;
    }
    return isLog ? std::log10(value) : value;
}

QString Axis::textAt(double position, const QLocale& locale) const {
    if (kind == Kind::Category) {
        const Json& value =
            categories.at(std::clamp<std::ptrdiff_t>(std::lround(position), 0, std::ssize(categories) - 1));
        return value.is_number_float() ? shortNumber(value, 4, locale) : textOf(displayText(value)).simplified();
    }
    const double value = isLog ? std::pow(10, position) : position;
    if (kind == Kind::Milliseconds) {
        return durationText(value / 1000);
    }
    return kind == Kind::Whole ? locale.toString(value, 'f', 0) : shortNumber(value, 5, locale);
}

std::vector<Tick> Axis::ticks(const Extent& extent, double most, const QLocale& locale) const {
    most = std::max(most, 2.0);
    if (kind == Kind::Category) {
        constexpr int longestLabel = 18;
        std::vector<Tick> all;
        const Extent known{std::max(extent.low, 0.0),
                           std::min(extent.high, static_cast<double>(categories.size()) - 1)};
        for (const double position : multiplesIn(known, std::max(1.0, std::floor(extent.span() / most)))) {
            const QString label = textAt(position, locale);
            all.push_back({position, label.size() > longestLabel ? label.first(longestLabel - 1) + "…" : label});
        }
        return all;
    }
    if (isLog) {
        return logTicks(extent, most, locale);
    }
    const bool isWhole = kind == Kind::Whole || (kind == Kind::Epochs && extent.span() >= 2);
    return kind == Kind::Milliseconds ? timeTicks(extent, most, locale)
                                      : evenTicks(extent, most, isWhole ? 1 : 1e-300, locale);
}

Extent Axis::around(const Extent& data, double margin) const {
    if (kind == Kind::Category) {
        return {-0.5, static_cast<double>(categories.size()) - 0.5};
    }
    const bool counts = kind == Kind::Whole || kind == Kind::Epochs;
    return counts && data.span() == 0 ? Extent{data.low - 1, data.high + 1} : data.padded(margin);
}

} // namespace thresher::gui
