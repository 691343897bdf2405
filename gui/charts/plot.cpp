#include "gui/charts/plot.h"

#include "gui/look/display.h"
#include "gui/look/flat_style.h"

#include <QMouseEvent>

namespace thresher::gui {
namespace {

Extent scaledAround(const Extent& extent, double centre, double factor) {
    return {centre - ((centre - extent.low) * factor), centre + ((extent.high - centre) * factor)};
}

Extent shiftedBy(const Extent& extent, double share) {
    return {extent.at(share), extent.at(1 + share)};
}

/// Beyond this, doubles could not tell one pixel from the next, or would overflow.
bool canBeShown(const Extent& extent) {
    const double largest = std::max(std::abs(extent.low), std::abs(extent.high));
    return largest < 1e302 && extent.span() > std::max(largest * 1e-11, 1e-290);
}

} // namespace

Plot::Plot(const QString& name) {
    setAccessibleName(name);
    setAccessibleDescription(tr("Scroll to zoom, with Ctrl for the values. Drag to pan, with Shift to zoom to a box. "
                                "Double-click to see all. The arrow keys, + and − and Home do the same."));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(160, 120);
    setAttribute(Qt::WA_OpaquePaintEvent);
}

void Plot::setFigure(Figure figure) {
    if (figure.y.isLog != m_figure.y.isLog || figure.y.title != m_figure.y.title) {
        m_yZoom.reset();
    }
    m_figure = std::move(figure);
    m_whole = {m_figure.wholeX(), m_figure.wholeY()};
    redraw();
}

Viewport Plot::view() const {
    return {m_xZoom.value_or(m_whole.x), m_yZoom.value_or(m_whole.y)};
}

void Plot::setZoom(const std::optional<Extent>& x) {
    if (x != m_xZoom && (!x || canBeShown(*x))) {
        m_xZoom = x;
        redraw();
        Q_EMIT zoomChanged();
    }
}

void Plot::showAll() {
    m_yZoom.reset();
    setZoom({});
    redraw();
}

void Plot::setCursorAt(std::optional<double> x) {
    m_cursor = x;
    update();
}

std::vector<Plot::Reading> Plot::readings() const {
    constexpr std::size_t most = 8;
    constexpr double reach = 10;
    const FigurePainter frame = painterFor();
    const auto distance = [&](const QPointF& position) {
        return m_pointer ? QLineF(frame.toScreen(position), *m_pointer).length() : 0;
    };
    if (!m_figure.dots.empty()) {
        const Dot& dot =
            *std::ranges::min_element(m_figure.dots, {}, [&](const Dot& one) { return distance(one.position); });
        if (!m_pointer || distance(dot.position) > reach) {
            return {};
        }
        return {
            {dot.trial, colourOf(dot.trial), nameText(dot.trial), m_figure.y.textAt(dot.position.y()), dot.position}};
    }
    std::vector<std::tuple<bool, double, const Series*, QPointF>> near;
    for (const Series& series : m_cursor ? std::span(m_figure.series) : std::span<const Series>()) {
        if (const QPointF* point =
                pointNear(series.trace->line, *m_cursor, view().x.span() * reach / frame.area().width())) {
            near.emplace_back(!m_figure.isHighlighted(series), std::isnan(point->y()) ? 1e6 : distance(*point), &series,
                              *point);
        }
    }
    std::ranges::stable_sort(near, {}, [](const auto& one) { return std::pair(std::get<0>(one), std::get<1>(one)); });
    std::vector<Reading> all;
    for (const auto& [isFaded, away, series, point] : std::span(near).first(std::min(most, near.size()))) {
        QString value = std::isnan(point.y()) ? "NaN" : m_figure.y.textAt(point.y());
        if (const QPointF* raw = pointNear(series->trace->raw, point.x(), 0); raw != nullptr && !std::isnan(raw->y())) {
            value = tr("%1 (raw %2)").arg(value, m_figure.y.textAt(raw->y()));
        }
        if (const QPointF* count = pointNear(series->trace->count, point.x(), 0);
            count != nullptr && !std::isnan(count->y())) {
            value += "  n = " + valueText(qRound(count->y()));
        }
        all.push_back({series->trial, series->colour, series->name, value, point});
    }
    std::ranges::stable_sort(all, std::greater{},
                             [](const Reading& one) { return std::fmin(one.position.y(), INFINITY); });
    return all;
}

void Plot::paintEvent(QPaintEvent* /*event*/) {
    if (const QSize pixels = size() * devicePixelRatioF(); m_canvas.size() != pixels) {
        m_canvas = QPixmap(pixels);
        m_canvas.setDevicePixelRatio(devicePixelRatioF());
        m_isCanvasStale = true;
    }
    if (std::exchange(m_isCanvasStale, false)) {
        m_canvas.fill(theme().surface);
        if (QPainter canvas(&m_canvas); !m_figure.isEmpty()) {
            painterFor().paint(canvas);
        }
    }
    QPainter painter(this);
    painter.drawPixmap(0, 0, m_canvas);
    if (m_drag && m_drag->drawsBox && m_pointer) {
        QColor wash = theme().accent;
        wash.setAlphaF(0.12F);
        paintPanel(painter, QRectF(m_drag->from, *m_pointer).normalized(), wash, theme().accent, 0);
    } else if (!m_drag || !m_drag->hasMoved) {
        paintCursor(painter);
    }
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        paintPanel(painter, rect(), {}, theme().accent, 4);
    }
}

void Plot::paintCursor(QPainter& painter) const {
    const std::vector<Reading> all = readings();
    if (all.empty()) {
        return;
    }
    const FigurePainter frame = painterFor();
    const QRectF& plot = frame.area();
    const double at = std::ranges::min(all, {}, [&](const Reading& one) {
                          return std::abs(one.position.x() - m_cursor.value_or(0));
                      }).position.x();
    const double x = std::clamp(frame.toScreen({at, 0}).x(), plot.left(), plot.right());
    painter.fillRect(QRectF(x, plot.top(), 1, plot.height()), theme().muted);
    const QFontMetrics metrics = fontMetrics();
    const QString heading = m_figure.x.title + "  " + m_figure.x.textAt(at);
    int wide = metrics.horizontalAdvance(heading);
    for (const Reading& reading : all) {
        wide = std::max(wide, metrics.horizontalAdvance(reading.name + reading.value) + 36);
        if (const QPointF point = frame.toScreen(reading.position); !std::isnan(point.y()) && plot.contains(point)) {
            paintPanel(painter, {point - QPointF(4, 4), QSizeF(8, 8)}, theme().surface, reading.colour, 4);
        }
    }
    const int line = metrics.height() + 2;
    const auto rows = std::min<qsizetype>(std::ssize(all), ((height() - 16) / line) - 1);
    QRectF box(x + 12, 2, std::min(wide + 18, width() - 4), static_cast<double>(((rows + 1) * line) + 12));
    box.moveLeft(box.right() > width() ? std::max(2.0, x - 12 - box.width()) : box.left());
    paintPanel(painter, box, theme().surface, theme().line);
    QRectF text(box.left() + 8, box.top() + 6, box.width() - 16, line);
    painter.setPen(theme().muted);
    painter.drawText(text, Qt::AlignVCenter, heading);
    painter.setPen(theme().text);
    for (const Reading& reading : std::span(all).first(rows)) {
        text.translate(0, line);
        paintPanel(painter, {text.left(), text.center().y() - 4, 8, 8}, reading.colour, {}, 4);
        const int room = static_cast<int>(text.width()) - metrics.horizontalAdvance(reading.value) - 24;
        painter.drawText(text.adjusted(14, 0, 0, 0), Qt::AlignVCenter,
                         metrics.elidedText(reading.name, Qt::ElideMiddle, room));
        painter.drawText(text, Qt::AlignVCenter | Qt::AlignRight, reading.value);
    }
}

void Plot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        redraw();
    }
}

void Plot::wheelEvent(QWheelEvent* event) {
    const double factor = std::pow(0.8, event->angleDelta().y() / 120.0);
    const QPointF centre = painterFor().toPosition(event->position());
    const bool isForY = event->modifiers().testFlag(Qt::ControlModifier) || event->position().x() < area().left();
    if (isForY || !m_figure.dots.empty()) {
        zoomY(scaledAround(view().y, centre.y(), factor));
    }
    if (const Extent x = shiftedBy(scaledAround(view().x, centre.x(), factor), event->angleDelta().x() / -1200.0);
        !isForY) {
        if (x.span() >= m_whole.x.span() && factor > 1) {
            showAll();
        } else {
            setZoom(x);
        }
    }
}

void Plot::mousePressEvent(QMouseEvent* event) {
    m_pointer = event->position();
    if (event->button() == Qt::LeftButton) {
        m_drag = {event->position(), view(), event->modifiers().testFlag(Qt::ShiftModifier)};
    }
}

void Plot::mouseMoveEvent(QMouseEvent* event) {
    m_pointer = event->position();
    if (m_drag && (m_drag->hasMoved || (*m_pointer - m_drag->from).manhattanLength() > 4)) {
        m_drag->hasMoved = true;
        if (const QPointF moved = *m_pointer - m_drag->from; !m_drag->drawsBox) {
            // Until the user has zoomed the values, they follow what is in sight.
            if (m_yZoom) {
                zoomY(shiftedBy(m_drag->view.y, moved.y() / area().height()));
            }
            setZoom(shiftedBy(m_drag->view.x, -moved.x() / area().width()));
        }
        m_cursor.reset();
    } else {
        m_cursor = area().contains(*m_pointer) ? std::optional(painterFor().toPosition(*m_pointer).x()) : std::nullopt;
    }
    Q_EMIT cursorMoved(m_cursor);
    update();
}

void Plot::mouseReleaseEvent(QMouseEvent* event) {
    const auto drag = std::exchange(m_drag, {});
    const FigurePainter frame = painterFor();
    if (drag && drag->hasMoved && drag->drawsBox) {
        const QRectF box = QRectF(frame.toPosition(drag->from), frame.toPosition(event->position())).normalized();
        zoomY({box.top(), box.bottom()});
        setZoom(Extent{box.left(), box.right()});
    } else if (drag && !drag->hasMoved) {
        std::pair<double, std::optional<TrialId>> nearest{8, {}};
        const QPointF at = frame.toPosition(event->position());
        for (const Series& series : m_figure.series) {
            const auto ends = partOf(series.trace->line, {at.x(), at.x()});
            if (!ends.empty() && pointNear(series.trace->line, at.x(), view().x.span() / 100) != nullptr) {
                const double run = ends.back().x() - ends.front().x();
                const double y =
                    std::lerp(ends.front().y(), ends.back().y(), run > 0 ? (at.x() - ends.front().x()) / run : 0);
                const double away = std::abs(frame.toScreen({at.x(), y}).y() - event->position().y());
                nearest = away < nearest.first ? std::pair(away, series.trial) : nearest;
            }
        }
        const auto dots = m_figure.dots.empty() ? std::vector<Reading>() : readings();
        Q_EMIT picked(dots.empty() ? nearest.second : dots.front().trial, event->modifiers());
    }
    update();
}

void Plot::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    showAll();
}

void Plot::leaveEvent(QEvent* /*event*/) {
    m_pointer.reset();
    setCursorAt({});
    Q_EMIT cursorMoved({});
}

void Plot::keyPressEvent(QKeyEvent* event) {
    const Viewport now = view();
    switch (const int key = event->key()) {
    case Qt::Key_Left:
    case Qt::Key_Right:
        setZoom(shiftedBy(now.x, key == Qt::Key_Left ? -0.1 : 0.1));
        break;
    case Qt::Key_Up:
    case Qt::Key_Down:
        zoomY(shiftedBy(now.y, key == Qt::Key_Down ? -0.1 : 0.1));
        break;
    case Qt::Key_Plus:
    case Qt::Key_Equal:
    case Qt::Key_Minus:
        setZoom(scaledAround(now.x, now.x.at(0.5), key == Qt::Key_Minus ? 1.25 : 0.8));
        break;
    case Qt::Key_Home:
        showAll();
        break;
    default:
        QWidget::keyPressEvent(event);
    }
}

FigurePainter Plot::painterFor() const {
    return {m_figure, view(), rect(), {theme(), font()}};
}

void Plot::zoomY(const Extent& y) {
    if (canBeShown(y) && (!m_figure.y.isLog || (y.low > -300 && y.high < 300))) {
        m_yZoom = y;
        redraw();
    }
}

void Plot::redraw() {
    m_isCanvasStale = true;
    update();
}

} // namespace thresher::gui
