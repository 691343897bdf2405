#pragma once

#include "gui/charts/trial_canvas.h"

namespace thresher::gui {

/// Parallel coordinates: an upright axis for each hyperparameter and the metric, and a line for each trial. Dragging
/// along an axis brushes a range of it, which narrows the trials in every view.
class ParallelChart : public TrialCanvas {
    Q_OBJECT

public:
    explicit ParallelChart(Leaderboard& board);

    /// The point on an axis, from 0 at its foot to 1 at its top.
    [[nodiscard]] QPointF pointOn(std::size_t axis, double share) const;

protected:
    void arrange() override;
    void paint(QPainter& painter) const override;
    [[nodiscard]] std::optional<TrialId> trialAt(const QPointF& point) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    struct Thread {
        TrialId trial{};
        QPolygonF points;
        bool isBrushed = true;
    };
    struct Stroke {
        std::size_t axis = 0;
        double from = 0;
        double to = 0;
    };

    void paintAxis(QPainter& painter, std::size_t axis) const;
    [[nodiscard]] std::optional<std::size_t> axisAt(const QPointF& point) const;
    [[nodiscard]] double shareAt(const QPointF& point) const;

    std::vector<Dimension> m_dimensions;
    std::vector<Extent> m_extents;
    /// Best first.
    std::vector<Thread> m_threads;
    QRectF m_area;
    std::optional<Stroke> m_stroke;
};

} // namespace thresher::gui
