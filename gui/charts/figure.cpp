#include "gui/charts/figure.h"

#include "gui/charts/healthy_range.h"
#include "gui/look/display.h"

#include <algorithm>

namespace thresher::gui {
namespace {

Extent unionOf(const std::vector<Extent>& extents) {
    Extent all;
    std::ranges::for_each(extents, [&](const Extent& one) { all.include(one); });
    return all;
}

/// Highlighted dots are always within it.
Extent extentOfDots(const Figure& figure, const Axis& axis, qreal (QPointF::*coordinate)() const) {
    const bool fitsAll = figure.scale.fitsAll || axis.kind != Axis::Kind::Number;
    Extent kept;
    std::vector<double> values;
    for (const Dot& dot : figure.dots) {
        values.push_back((dot.position.*coordinate)());
        kept.include(fitsAll || figure.highlighted.contains(dot.trial) ? values.back() : NAN);
    }
    kept.include(extentWithoutSpikes(std::move(values), axis.isLog));
    return kept;
}

/// A limit that leaves no room takes the other end along.
Extent limited(Extent extent, double low, double high) {
    const double span = extent.span();
    extent = {std::isnan(low) ? extent.low : low, std::isnan(high) ? extent.high : high};
    if (extent.span() > 0) {
        return extent;
    }
    return std::isnan(low) ? Extent{high - std::max(span, std::abs(high) / 10), high}
                           : Extent{low, low + std::max(span, std::abs(low) / 10)};
}

} // namespace

std::span<const QPointF> partOf(const Line& line, const Extent& range) {
    const auto first = std::ranges::lower_bound(line, range.low, {}, &QPointF::x);
    const auto last = std::ranges::upper_bound(line, range.high, {}, &QPointF::x);
    return {first == line.begin() ? first : first - 1, last == line.end() ? last : last + 1};
}

const QPointF* pointNear(const Line& line, double x, double tolerance) {
    if (line.empty() || x < line.front().x() - tolerance || x > line.back().x() + tolerance) {
        return nullptr;
    }
    const auto around = partOf(line, {x, x});
    return &*std::ranges::min_element(around, {}, [&](const QPointF& point) { return std::abs(point.x() - x); });
}

std::shared_ptr<const Trace> measured(Trace trace, const Axis& y, const Extent& inSight) {
    trace.y = trace.body = {};
    const auto measure = [&](const Line& line) {
        if (line.empty()) {
            return;
        }
        trace.x.include(Extent{line.front().x(), line.back().x()});
        if (line.back().x() >= inSight.low && line.front().x() <= inSight.high) {
            std::vector<double> values;
            std::ranges::transform(partOf(line, inSight), std::back_inserter(values), &QPointF::y);
            std::ranges::for_each(values, [&](double value) { trace.y.include(value); });
            trace.body.include(extentWithoutSpikes(std::move(values), y.isLog));
        }
    };
    // A spike lifts a smoothed line for long, so the raw one says what the body is.
    measure(trace.line);
    trace.body = trace.raw.empty() ? trace.body : Extent{};
    for (const Line* line : {&trace.raw, &trace.lower, &trace.upper}) {
        measure(*line);
    }
    std::ranges::for_each(trace.superseded, measure);
    return std::make_shared<const Trace>(std::move(trace));
}

std::vector<const Trace*> Series::traces() const {
    return companion ? std::vector{trace.get(), companion.get()} : std::vector{trace.get()};
}

QColor Dot::shownColour() const {
    return colour.isValid() ? colour : colourOf(trial);
}

QString Dot::shownName() const {
    return name.isEmpty() ? nameText(trial) : name;
}

bool Figure::hasHighlights() const {
    return std::ranges::any_of(series, [&](const Series& one) { return isHighlighted(one); }) ||
           std::ranges::any_of(dots, [&](const Dot& dot) { return highlighted.contains(dot.trial); });
}

Extent Figure::wholeX() const {
    std::vector<Extent> curves;
    for (const Series& one : series) {
        std::ranges::transform(one.traces(), std::back_inserter(curves), &Trace::x);
    }
    Extent all = isXMeasured && !scale.fitsAll ? extentOfHealthy(curves, x.isLog) : unionOf(curves);
    all.include(extentOfDots(*this, x, &QPointF::x));
    return x.around(all, dots.empty() ? 0.015 : 0.04);
}

Extent Figure::wholeY() const {
    std::vector<Extent> curves;
    std::vector<Extent> chosen;
    for (const Series& one : series) {
        for (const Trace* trace : one.traces()) {
            curves.push_back(scale.fitsAll || trace->body.isEmpty() ? trace->y : trace->body);
            chosen.push_back(isHighlighted(one) ? curves.back() : Extent{});
        }
    }
    const Extent ofChosen = extentOfHealthy(std::move(chosen), y.isLog);
    Extent all = scale.fitsAll ? unionOf(curves) : extentOfHealthy(std::move(curves), y.isLog);
    all.include(ofChosen);
    all.include(extentOfDots(*this, y, &QPointF::y));
    constexpr double dwarfing = 5;
    const bool isDwarfed = !scale.fitsAll && ofChosen.span() > 0 && all.span() > dwarfing * ofChosen.span();
    return limited(y.around(isDwarfed ? ofChosen : all, 0.05), y.place(scale.low.value_or(NAN)),
                   y.place(scale.high.value_or(NAN)));
}

} // namespace thresher::gui
