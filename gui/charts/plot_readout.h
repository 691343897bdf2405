#pragma once

#include "gui/charts/figure_frame.h"

namespace thresher::gui {

/// A curve's or a dot's value at the cursor.
struct Reading {
    std::optional<TrialId> trial;
    QColor colour;
    QString name;
    QString value;
    QPointF position;
    QString companionValue;
};

/// What a chart's tooltip says.
struct Readout {
    QString heading;
    /// From the top down.
    std::vector<Reading> readings;
    /// The reading nearest to the pointer.
    std::size_t nearest = 0;
    /// Its curves; null for a dot.
    const Series* series = nullptr;
    /// The curves at the cursor that have no reading.
    int leftOut = 0;
};

/// The dot under the pointer, or else the curves at the cursor: the nearest, the best and the highlighted go first.
Readout readoutAt(const FigureFrame& frame, std::optional<double> cursor, std::optional<QPointF> pointer);

/// The trial whose dot or curve is under the pointer.
std::optional<TrialId> trialUnder(const FigureFrame& frame, const QPointF& pointer);

} // namespace thresher::gui
