#include "gui/charts/plot_tip.h"

#include "gui/look/flat_style.h"

namespace thresher::gui {
namespace {

constexpr int tipMargin = 8;
constexpr int tipGap = 14;
constexpr int detailFlags = Qt::TextWordWrap | Qt::AlignTop;

} // namespace

PlotTip::PlotTip(QWidget& plot) : QWidget(plot.window()), m_plot(plot) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
}

void PlotTip::present(Readout readout, QStringList columns, const QString& details, const QPoint& point) {
    constexpr qsizetype longestDetails = 600;
    m_readout = std::move(readout);
    m_columns = std::move(columns);
    m_details = details.size() > longestDetails ? details.first(longestDetails) + "…" : details;
    const QFontMetrics metrics = fontMetrics();
    const auto widthOf = [&](const QString& text) {
        return text.isEmpty() ? 0 : std::min(metrics.horizontalAdvance(text), metrics.averageCharWidth() * 36) + tipGap;
    };
    int names = widthOf(m_readout.heading);
    m_valueWidth = widthOf(m_columns.value(0));
    m_companionWidth = widthOf(m_columns.value(1));
    for (const Reading& reading : m_readout.readings) {
        names = std::max(names, widthOf(reading.name) + tipGap);
        m_valueWidth = std::max(m_valueWidth, widthOf(reading.value));
        m_companionWidth = std::max(m_companionWidth, widthOf(reading.companionValue));
    }
    const int wide = std::min(
        std::max(names + m_valueWidth + m_companionWidth, m_details.isEmpty() ? 0 : metrics.averageCharWidth() * 40),
        parentWidget()->width() - (2 * tipMargin));
    int high = rowHeight() * (static_cast<int>(m_readout.readings.size()) + (m_readout.leftOut > 0 ? 2 : 1));
    if (!m_details.isEmpty()) {
        high += tipMargin + metrics.boundingRect({0, 0, wide, 0}, detailFlags, m_details).height();
    }
    resize(wide + (2 * tipMargin), high + (2 * tipMargin));
    move(placeFor(point));
    raise();
    show();
    update();
}

/// Beside a dot. For curves: under, over or beside the plot, and only in a plot that fills the window within it.
QPoint PlotTip::placeFor(const QPoint& point) const {
    const QRect room = parentWidget()->rect();
    const QRect plot(m_plot.mapTo(parentWidget(), QPoint()), m_plot.size());
    const QPoint at = plot.topLeft() + point;
    const int left = std::max(0, std::min(at.x() - (width() / 2), room.width() - width()));
    const int top = std::max(0, std::min(at.y() - (height() / 2), room.height() - height()));
    std::vector<QPoint> places;
    if (m_readout.series != nullptr) {
        places = {{left, plot.bottom() + 2},
                  {plot.right() + tipGap, top},
                  {plot.left() - tipGap - width(), top},
                  {left, plot.top() - height()}};
    }
    places.emplace_back(at.x() + tipGap, top);
    const auto place = std::ranges::find_if(places, [&](QPoint one) { return room.contains(QRect(one, size())); });
    return place != places.end() ? *place : QPoint(std::max(0, at.x() - tipGap - width()), top);
}

void PlotTip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintPanel(painter, rect(), theme().surface, blend(theme().line, theme().muted, 0.5));
    QRect line(tipMargin, tipMargin, width() - (2 * tipMargin), rowHeight());
    const auto write = [&](int indent, const QString& name, const QString& value, const QString& companion) {
        const auto cell = [&](int left, int right, Qt::Alignment side, const QString& text) {
            const QRect box = line.adjusted(left, 0, -right, 0);
            painter.drawText(box, static_cast<int>(side | Qt::AlignVCenter),
                             fontMetrics().elidedText(text.simplified(), Qt::ElideMiddle, box.width()));
        };
        cell(indent, m_valueWidth + m_companionWidth, Qt::AlignLeft, name);
        cell(line.width() - m_valueWidth - m_companionWidth, m_companionWidth, Qt::AlignRight, value);
        cell(line.width() - m_companionWidth, 0, Qt::AlignRight, companion);
        line.translate(0, rowHeight());
    };
    painter.setPen(theme().muted);
    write(0, m_readout.heading, m_columns.value(0), m_columns.value(1));
    for (std::size_t index = 0; index < m_readout.readings.size(); ++index) {
        const Reading& reading = m_readout.readings[index];
        if (index == m_readout.nearest && m_readout.readings.size() > 1) {
            paintPanel(painter, line.adjusted(-4, 0, 4, 0), blend(theme().surface, theme().accent, 0.16), {}, 4);
        }
        paintPanel(painter, QRectF(line.left(), line.center().y() - 3, 8, 8), reading.colour, {}, 4);
        painter.setPen(theme().text);
        write(tipGap, reading.name, reading.value, reading.companionValue);
    }
    painter.setPen(theme().muted);
    if (m_readout.leftOut > 0) {
        write(tipGap, tr("and %1 more").arg(m_readout.leftOut), {}, {});
    }
    if (!m_details.isEmpty()) {
        painter.fillRect(line.left(), line.top() + 3, line.width(), 1, theme().line);
        painter.drawText(QRect(line.left(), line.top() + tipMargin, line.width(), height()), detailFlags, m_details);
    }
}

} // namespace thresher::gui
