#pragma once

#include "gui/charts/figure_export.h"
#include "gui/charts/parallel_figure.h"
#include "gui/charts/trial_canvas.h"

namespace thresher::gui {

/// Parallel coordinates to work with. Dragging along an axis brushes a range of it, which narrows the trials in every
/// view, and dragging its title moves it.
class ParallelChart : public TrialCanvas {
    Q_OBJECT

public:
    explicit ParallelChart(Leaderboard& board);

    /// Unless the user has chosen others: ranges on a log scale, other ranges, choices, and last the result.
    [[nodiscard]] std::vector<api::TrialColumn> columns() const;
    /// None means the usual ones.
    void chooseColumns(const std::vector<api::TrialColumn>& chosen);

    [[nodiscard]] const ParallelFigure& figure() const { return m_figure; }
    [[nodiscard]] QPointF pointOn(std::size_t axis, double share) const { return frame().pointOn(axis, share); }
    [[nodiscard]] Drawing drawing() const;

protected:
    void arrange() override;
    void paint(QPainter& painter) const override;
    [[nodiscard]] std::optional<TrialId> trialAt(const QPointF& point) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    struct Stroke {
        std::size_t axis = 0;
        QPointF from;
        QPointF to;
        bool movesAxis = false;
    };

    [[nodiscard]] ParallelPainter frame() const { return {m_figure, rect(), font()}; }
    /// The nearest, if the point is on it or among the titles.
    [[nodiscard]] std::optional<std::size_t> axisAt(const QPointF& point) const;
    [[nodiscard]] bool isAmongTitles(const QPointF& point) const;
    [[nodiscard]] Extent sharesOf(const Stroke& stroke) const;
    void brush(const Stroke& stroke);
    void moveAxis(const Stroke& stroke);

    ParallelFigure m_figure;
    std::optional<Stroke> m_stroke;
};

} // namespace thresher::gui
