#pragma once

#include "gui/look/theme.h"
#include "gui/models/leaderboard.h"

#include <QFontMetricsF>
#include <QPolygonF>

class QPainter;

namespace thresher::gui {

/// What parallel coordinates show, on screen or in a file: an upright axis for each column, and a line for each trial.
struct ParallelFigure {
    static constexpr std::size_t mostThreads = 1000;

    struct Upright {
        Dimension dimension;
        Extent extent;
        /// In shares of its height.
        std::optional<Extent> brush;
    };
    struct Thread {
        TrialId trial{};
        /// Of each axis's height; beyond 0 to 1 for a value that has diverged, and NaN for none.
        std::vector<double> shares;
        QColor colour;
        bool isFailed = false;
        bool isBrushed = true;
        bool isSelected = false;
    };

    std::vector<Upright> axes;
    /// The first lie on top.
    std::vector<Thread> threads;
    /// What has no value passes the axes at the end of the worst results.
    bool hasGapsOnTop = false;

    static ParallelFigure of(const Leaderboard& board, const std::vector<api::TrialColumn>& columns);
};

/// Lays a ParallelFigure out and paints it. It refers to the figure.
class ParallelPainter {
    Q_DECLARE_TR_FUNCTIONS(ParallelPainter)

public:
    ParallelPainter(const ParallelFigure& figure, const QRectF& bounds, const QFont& font);

    /// Between the axes' ends.
    [[nodiscard]] const QRectF& area() const { return m_area; }
    /// The point on an axis, from 0 at its foot to 1 at its top.
    [[nodiscard]] QPointF pointOn(std::size_t axis, double share) const;
    /// What has diverged passes just beyond the end of its axis.
    [[nodiscard]] QPolygonF pointsOf(const ParallelFigure::Thread& thread) const;
    void paint(QPainter& painter, const Theme& colours, const QLocale& locale, bool isOnScreen) const;

private:
    void paintThreads(QPainter& painter, const Theme& colours, bool isOnScreen) const;
    void paintAxis(QPainter& painter, std::size_t axis, const Theme& colours, const QLocale& locale) const;
    [[nodiscard]] double shareOfGaps() const;
    [[nodiscard]] double room() const;

    const ParallelFigure& m_figure;
    QRectF m_bounds;
    QFontMetricsF m_metrics;
    QRectF m_area;
    /// Titles that are wider than the room between two axes take turns on two lines.
    bool m_staggersTitles = false;
};

} // namespace thresher::gui
