#include "gui/charts/rung_box.h"

#include "gui/charts/healthy_range.h"
#include "gui/look/display.h"
#include "gui/look/flat_style.h"
#include "gui/look/theme.h"

#include <QPainter>

namespace thresher::gui {

void RungBox::layOut(const QRectF& bounds, const QFontMetrics& metrics) {
    const double line = metrics.height();
    area = bounds;
    plot = bounds.adjusted(metrics.horizontalAdvance("0.000") + 16, (2.6 * line) + 8, -10, -line - 10);
    std::vector<Extent> all;
    std::ranges::for_each(marks, [&](const Mark& mark) { all.emplace_back().include(mark.value); });
    values = extentOfHealthy(std::move(all), false);
    if (!values.isEmpty()) {
        values = values.padded(0.12);
    }
    const double slot = std::min(plot.width() / std::max(1.0, static_cast<double>(marks.size())), 4 * line);
    const double side = std::clamp(slot * 1.5, 3.0, 18.0);
    for (std::size_t place = 0; place < marks.size(); ++place) {
        marks[place].area = {0, 0, side, side};
        marks[place].area.moveCenter(
            {plot.left() + ((static_cast<double>(place) + 0.5) * slot), heightOf(marks[place].value)});
    }
}

void RungBox::paint(QPainter& painter, const std::set<TrialId>& selected) const {
    const QFontMetrics metrics = painter.fontMetrics();
    paintPanel(painter, area, theme().window, theme().line);
    QRectF text(area.left() + 10, area.top() + 5, area.width() - 16, metrics.height());
    for (const auto& [words, ink] : {std::pair{title, theme().text}, {detail, theme().muted}}) {
        painter.setPen(ink);
        painter.drawText(text, metrics.elidedText(words, Qt::ElideRight, static_cast<int>(text.width())));
        text.translate(0, metrics.height());
    }
    paintAxis(painter);
    for (const Mark& mark : marks) {
        if (selected.contains(mark.trial)) {
            paintPanel(painter, mark.area.adjusted(-1, -1, 1, 1), blend(theme().surface, theme().accent, 0.2),
                       theme().accent, 4);
        }
        paintFate(painter, mark.area, mark.fate, mark.colour);
        if (std::isfinite(mark.value) && !values.contains(mark.value) && mark.area.width() >= 8) {
            const double outward = mark.value > values.high ? -1 : 1;
            const QPointF foot = mark.area.center() + QPointF(0, outward * mark.area.height() * 0.42);
            painter.setPen(QPen(mark.colour, 1.3));
            painter.drawPolyline(
                QPolygonF{foot + QPointF(-3, 0), foot + QPointF(0, outward * 3), foot + QPointF(3, 0)});
        }
    }
    paintIds(painter, selected);
}

void RungBox::paintFate(QPainter& painter, const QRectF& cell, Fate fate, const QColor& colour) {
    const double inset = cell.width() * 0.2;
    const QRectF disc = cell.adjusted(inset, inset, -inset, -inset);
    if (cell.width() < 8) {
        painter.fillRect(disc, fate == Fate::Passed ? colour : blend(theme().surface, colour, 0.5));
        return;
    }
    painter.setPen(QPen(colour, 1.5, fate == Fate::Training ? Qt::DotLine : Qt::SolidLine));
    painter.setBrush(fate == Fate::Passed ? QBrush(colour) : Qt::NoBrush);
    if (fate == Fate::Withdrawn) {
        painter.drawLines({QLineF(disc.topLeft(), disc.bottomRight()), QLineF(disc.topRight(), disc.bottomLeft())});
        return;
    }
    painter.drawEllipse(disc);
    if (fate == Fate::Waiting) {
        painter.setBrush(colour);
        painter.drawPie(disc, 90 * 16, 180 * 16);
    }
}

double RungBox::heightOf(double value) const {
    if (values.isEmpty()) {
        return plot.center().y();
    }
    const double worst = smallerIsBetter ? 1 : 0;
    return plot.bottom() -
           ((std::isfinite(value) ? std::clamp(values.shareOf(value), 0.0, 1.0) : worst) * plot.height());
}

void RungBox::paintAxis(QPainter& painter) const {
    if (values.isEmpty()) {
        return;
    }
    const double line = painter.fontMetrics().height();
    for (const Tick& tick : Axis().ticks(values, std::max(3.0, plot.height() / (line * 1.4)))) {
        const double y = std::round(heightOf(tick.position));
        painter.fillRect(QRectF(plot.left(), y, plot.width(), 1), blend(theme().window, theme().line, 0.7));
        painter.setPen(theme().muted);
        painter.drawText(QRectF(area.left(), y - line, plot.left() - area.left() - 6, 2 * line),
                         Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, tick.label);
    }
    if (cutOff && values.contains(*cutOff)) {
        const double y = std::round(heightOf(*cutOff)) + 0.5;
        painter.setPen(QPen(theme().warning, 1, Qt::DashLine));
        painter.drawLine(QLineF(plot.left(), y, plot.right(), y));
        // On the right, the marks are on the worse side of the line.
        painter.drawText(QRectF(plot.left(), smallerIsBetter ? y : y - line, plot.width(), line), Qt::AlignRight,
                         tr("cut-off %1").arg(valueText(*cutOff)));
    }
}

/// The selected first, and then as many as fit.
void RungBox::paintIds(QPainter& painter, const std::set<TrialId>& selected) const {
    constexpr std::size_t mostIds = 60;
    const QFontMetrics metrics = painter.fontMetrics();
    std::vector<QRectF> taken;
    for (const bool isSelected : {true, false}) {
        for (const Mark& mark : marks) {
            if (selected.contains(mark.trial) != isSelected || taken.size() >= mostIds) {
                continue;
            }
            const QString id = idText(mark.trial);
            const double width = (metrics.averageCharWidth() * 1.3 * static_cast<double>(id.size())) + 8;
            const QRectF box(mark.area.center().x() - (width / 2), area.bottom() - metrics.height() - 2, width,
                             metrics.height());
            if (std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(box); })) {
                painter.setPen(isSelected ? theme().text : theme().muted);
                painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, id);
                taken.push_back(box);
            }
        }
    }
}

} // namespace thresher::gui
