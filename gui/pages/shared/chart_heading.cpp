#include "gui/pages/shared/chart_heading.h"

#include "gui/look/display.h"
#include "gui/look/theme.h"

#include <QPainter>

namespace thresher::gui {

ChartHeading::ChartHeading() {
    setMinimumHeight(fontMetrics().height());
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

void ChartHeading::setChart(const ChartSpec& chart) {
    const bool areNamesakes = chart.series.front().name == chart.series.back().name;
    m_parts.clear();
    if (areNamesakes) {
        m_parts.push_back({chart.title, Qt::NoPen, true});
    }
    if (chart.series.size() > 1) {
        m_parts.push_back({chart.lineNames.front(), Qt::SolidLine, !areNamesakes});
        m_parts.push_back({chart.lineNames.back(), Qt::DashLine});
    }
    QStringList names;
    std::ranges::for_each(chart.series, [&](const SeriesName& series) { names << nameText(series); });
    setAccessibleName(names.join(", "));
    setToolTip(asToolTip(names.join('\n')));
    update();
}

void ChartHeading::paintEvent(QPaintEvent* /*event*/) {
    constexpr int sample = 13;
    constexpr int gap = 4;
    QPainter painter(this);
    int left = 2;
    for (const Part& part : m_parts) {
        const QColor ink = part.isBold ? theme().text : theme().muted;
        if (part.line != Qt::NoPen) {
            const int middle = (height() / 2) + 1;
            painter.setPen(QPen(ink, part.line == Qt::SolidLine ? 2 : 1, part.line, Qt::FlatCap));
            painter.drawLine(left, middle, left + sample, middle);
            left += sample + gap;
        }
        QFont face = font();
        face.setWeight(part.isBold ? QFont::DemiBold : QFont::Normal);
        face.setPointSizeF(face.pointSizeF() * (part.isBold ? 1 : 0.9));
        const QFontMetrics metrics(face);
        // Those that follow need some room too.
        const int room = (width() - left) * (&part == &m_parts.back() ? 10 : 6) / 10;
        const QString text = metrics.elidedText(part.text.simplified(), Qt::ElideMiddle, room);
        painter.setFont(face);
        painter.setPen(ink);
        painter.drawText(QRect(left, 0, width() - left, height()), Qt::AlignVCenter, text);
        left += metrics.horizontalAdvance(text) + (2 * gap);
    }
}

} // namespace thresher::gui
