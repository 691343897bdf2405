#pragma once

#include "common/base/fields.h"
#include "common/base/ids.h"
#include "common/base/message.h"
#include "gui/models/axis.h"

#include <QColor>
#include <QPointF>

#include <memory>
#include <set>
#include <span>

namespace thresher::gui {

/// Positions by rising x. A y of NaN is a gap.
using Line = std::vector<QPointF>;

/// The points of a line within `range`, and the one beyond each end.
std::span<const QPointF> partOf(const Line& line, const Extent& range);
/// The point nearest to x; null if x lies beyond the line.
const QPointF* pointNear(const Line& line, double x, double tolerance);

/// All that is drawn of one metric for one trial or group. It is made on another thread, and never changes.
struct Trace {
    Line line;
    /// Faint, under a smoothed line.
    Line raw;
    std::vector<Line> superseded;
    /// For a group: the edges of its band, and the number of its members.
    Line lower;
    Line upper;
    Line count;
    std::vector<double> notFinite;
    std::vector<double> restarts;
    /// Names the points that damage has cost.
    std::vector<Message> losses;
    Extent x;
    /// The values' range in the part that has been zoomed to.
    Extent y;
    /// The same without spikes. `y` stands in for an empty one.
    Extent body;
    /// Where x is another metric that does not only rise: the points in the order of reporting, to draw for `line`.
    std::vector<QPointF> course;
    /// Where x is not what the metric itself counts: its own step for each x.
    Line ownSteps;
    /// Values that a log scale has no place for.
    std::vector<double> notPositive;
    /// It has points, but nothing tells where they lie on x.
    bool isUnplaced = false;
};

/// Fills in the trace's extents.
std::shared_ptr<const Trace> measured(Trace trace, const Axis& y, const Extent& inSight = {-INFINITY, INFINITY});

struct Series {
    /// None for a group.
    std::optional<TrialId> trial;
    QString name;
    /// The name for a file, where that differs.
    QString plainName;
    QColor colour;
    std::shared_ptr<const Trace> trace;
    /// Dashed, such as training beside validation. It may be null.
    std::shared_ptr<const Trace> companion;
    Qt::PenStyle style = Qt::SolidLine;

    [[nodiscard]] std::vector<const Trace*> traces() const;
};

struct Dot {
    TrialId trial{};
    QPointF position;
    /// Without a colour or a name, it has the trial's usual one.
    QColor colour;
    /// Times the usual radius.
    double size = 1;
    QString name;
    /// It is then a cross.
    bool isFailed = false;

    [[nodiscard]] QColor shownColour() const;
    [[nodiscard]] QString shownName() const;
};

/// How the user wants a chart's y axis.
struct ChartScale {
    bool isLog = false;
    /// Diverged curves and spikes too.
    bool fitsAll = false;
    /// Values, not positions.
    std::optional<double> low;
    std::optional<double> high;
    bool operator==(const ChartScale&) const = default;
    THRESHER_FIELDS(ChartScale, isLog, fitsAll, low, high)
};

/// What a chart shows, on screen or in a file.
struct Figure {
    Axis x;
    Axis y;
    /// The best first. The first lie on top.
    std::vector<Series> series;
    /// The first lie on top.
    std::vector<Dot> dots;
    /// Upright lines, such as rungs.
    std::vector<Tick> rules;
    /// If any of these trials are in the figure, the others fade.
    std::set<TrialId> highlighted;
    ChartScale scale;
    /// A tooltip never leaves it out.
    std::optional<TrialId> best;
    /// Where there are companions: what the solid lines are, and what the dashed ones.
    QStringList lineNames;
    /// The curves' x is a metric, and may diverge too.
    bool isXMeasured = false;
    /// The curves' ends, restarts and values that are not finite. What leaves the axes is always marked.
    bool showsMarks = true;

    [[nodiscard]] bool isEmpty() const { return series.empty() && dots.empty(); }
    [[nodiscard]] bool hasHighlights() const;
    [[nodiscard]] bool isHighlighted(const Series& one) const { return one.trial && highlighted.contains(*one.trial); }
    [[nodiscard]] Extent wholeX() const;
    /// Fits the healthy curves, and only the highlighted ones if the others dwarf them.
    [[nodiscard]] Extent wholeY() const;
};

/// The part of a figure that is in sight.
struct Viewport {
    Extent x;
    Extent y;
};

} // namespace thresher::gui
