#pragma once

#include "gui/models/axis.h"
#include "searcher/analysis/insight.h"

#include <QWidget>

namespace thresher::gui {

/// How good the results are along one hyperparameter, with the doubt about that.
class EffectChart : public QWidget {
    Q_OBJECT

public:
    EffectChart();

    /// `chances` is the range of its value axis, which all charts of an insight share.
    void setInfluence(Influence influence, Extent chances);
    [[nodiscard]] const Influence& influence() const { return m_influence; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// Where things lie. Categories whose names do not fit side by side stand in rows, and the chances run to the
    /// right.
    struct Frame {
        QRectF area;
        bool hasRows = false;
        Extent along;
        Extent chances;

        [[nodiscard]] QPointF at(double position, double chance) const;
    };

    [[nodiscard]] Frame frame() const;
    [[nodiscard]] double positionOf(std::size_t mark) const;
    [[nodiscard]] QString finding() const;
    void paintChances(QPainter& painter, const Frame& frame) const;
    void paintCurve(QPainter& painter, const Frame& frame) const;
    void paintCategories(QPainter& painter, const Frame& frame) const;

    Influence m_influence;
    Extent m_chances;
    Axis m_axis;
};

} // namespace thresher::gui
