#pragma once

#include "common/base/ids.h"
#include "gui/models/axis.h"

#include <QColor>
#include <QCoreApplication>
#include <QRectF>

#include <set>

class QFontMetrics;
class QPainter;

namespace thresher::gui {

/// One rung: its trials from the best on the left, each as high as its value there, and the cut-off between them.
struct RungBox {
    Q_DECLARE_TR_FUNCTIONS(RungBox)

public:
    enum class Fate : std::uint8_t { Passed, Training, Waiting, Stopped, Withdrawn };
    struct Mark {
        TrialId trial{};
        Fate fate = Fate::Passed;
        /// NaN for none. Such a mark stands at the worse edge, as does one that has diverged.
        double value = NAN;
        QColor colour;
        QRectF area;
    };

    QString title;
    QString detail;
    /// Best first.
    std::vector<Mark> marks;
    std::optional<double> cutOff;
    bool smallerIsBetter = true;
    QRectF area;
    /// Within the axes.
    QRectF plot;
    Extent values;

    /// Fills in the areas and the range of values.
    void layOut(const QRectF& bounds, const QFontMetrics& metrics);
    void paint(QPainter& painter, const std::set<TrialId>& selected) const;
    static void paintFate(QPainter& painter, const QRectF& cell, Fate fate, const QColor& colour);

private:
    [[nodiscard]] double heightOf(double value) const;
    void paintAxis(QPainter& painter) const;
    void paintIds(QPainter& painter, const std::set<TrialId>& selected) const;
};

} // namespace thresher::gui
