#include "gui/charts/plot.h"

#include "gui/charts/figure_painter.h"
#include "gui/charts/plot_tip.h"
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
    setAccessibleDescription(
        tr("Ctrl and the wheel zoom. Drag to pan, with Shift to zoom to a box. Double-click to undo "
           "that. The arrow keys, + and − and Home do the same."));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(160, 120);
    setAttribute(Qt::WA_OpaquePaintEvent);
}

Plot::~Plot() {
    delete m_tip;
}

void Plot::setCompact() {
    m_isCompact = true;
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.9);
    setFont(small);
    setMinimumSize(120, 60);
}

void Plot::setFigure(Figure figure) {
    if (figure.y.isLog != m_figure.y.isLog || figure.y.title != m_figure.y.title || figure.scale != m_figure.scale) {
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

void Plot::paintEvent(QPaintEvent* /*event*/) {
    if (const QSize pixels = size() * devicePixelRatioF(); m_canvas.size() != pixels) {
        m_canvas = QPixmap(pixels);
        m_canvas.setDevicePixelRatio(devicePixelRatioF());
        m_isCanvasStale = true;
    }
    if (std::exchange(m_isCanvasStale, false)) {
        m_canvas.fill(theme().surface);
        if (QPainter canvas(&m_canvas); !m_figure.isEmpty()) {
            FigurePainter(frame()).paint(canvas);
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

/// A linked plot has only the line.
void Plot::paintCursor(QPainter& painter) const {
    const FigureFrame axes = frame();
    const Readout readout = m_pointer ? readoutAt(axes, m_cursor, m_pointer) : Readout();
    const auto at = readout.readings.empty() ? m_cursor : readout.readings[readout.nearest].position.x();
    if (at && m_figure.dots.empty() && !m_figure.isEmpty() && view().x.contains(*at)) {
        painter.fillRect(QRectF(axes.toScreen({*at, 0}).x(), axes.area().top(), 1, axes.area().height()),
                         theme().muted);
    }
    if (readout.series != nullptr && m_figure.series.size() > 1) {
        FigurePainter(axes).emphasise(painter, *readout.series);
    }
    if (!readout.readings.empty()) {
        const Reading& nearest = readout.readings[readout.nearest];
        if (const QPointF point = axes.toArea(nearest.position); !std::isnan(point.y())) {
            paintPanel(painter, {point - QPointF(4, 4), QSizeF(8, 8)}, theme().surface, nearest.colour, 4);
        }
    }
}

void Plot::showTip() {
    Readout readout = m_pointer && !m_drag ? readoutAt(frame(), m_cursor, m_pointer) : Readout();
    if (readout.readings.empty()) {
        if (m_tip) {
            m_tip->hide();
        }
        return;
    }
    m_tip = m_tip ? m_tip.get() : new PlotTip(*this);
    const Reading nearest = readout.readings[readout.nearest];
    const QString details = nearest.trial && m_detailsOf ? m_detailsOf(*nearest.trial) : QString();
    const QStringList columns =
        m_figure.lineNames.isEmpty() && !m_isCompact ? QStringList{m_figure.y.title} : m_figure.lineNames;
    m_tip->present(std::move(readout), columns, details, m_pointer->toPoint());
}

void Plot::dropPointer() {
    m_pointer.reset();
    showTip();
    setCursorAt({});
    Q_EMIT cursorMoved({});
}

void Plot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        redraw();
    }
}

void Plot::wheelEvent(QWheelEvent* event) {
    const bool hasControl = event->modifiers().testFlag(Qt::ControlModifier);
    if (m_wheelScrolls && !hasControl) {
        dropPointer();
        event->ignore();
        return;
    }
    const double factor = std::pow(0.8, event->angleDelta().y() / 120.0);
    const QPointF centre = frame().toPosition(event->position());
    const bool isForY = (hasControl && !m_wheelScrolls) || event->position().x() < area().left();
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
    } else {
        // A menu that opens sends no word that the pointer has left.
        dropPointer();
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
        m_cursor = area().adjusted(0, -6, 0, 6).contains(*m_pointer) ? std::optional(frame().toPosition(*m_pointer).x())
                                                                     : std::nullopt;
    }
    showTip();
    Q_EMIT cursorMoved(m_cursor);
    update();
}

void Plot::mouseReleaseEvent(QMouseEvent* event) {
    const auto drag = std::exchange(m_drag, {});
    const FigureFrame axes = frame();
    if (drag && drag->hasMoved && drag->drawsBox) {
        const QRectF box = QRectF(axes.toPosition(drag->from), axes.toPosition(event->position())).normalized();
        zoomY({box.top(), box.bottom()});
        setZoom(Extent{box.left(), box.right()});
    } else if (drag && !drag->hasMoved) {
        Q_EMIT picked(trialAt(event->position()), event->modifiers());
    }
    update();
}

void Plot::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    showAll();
}

void Plot::leaveEvent(QEvent* /*event*/) {
    dropPointer();
}

void Plot::hideEvent(QHideEvent* /*event*/) {
    m_pointer.reset();
    showTip();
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
    case Qt::Key_Escape:
        event->setAccepted(!m_isCompact && !m_figure.highlighted.empty());
        if (event->isAccepted()) {
            Q_EMIT picked({}, {});
        }
        break;
    default:
        QWidget::keyPressEvent(event);
    }
}

FigureFrame Plot::frame() const {
    return {m_figure, view(), rect(), {.colours = theme(), .font = font(), .isCompact = m_isCompact}};
}

void Plot::zoomY(const Extent& y) {
    if (canBeShown(y) && (!m_figure.y.isLog || (y.low > -300 && y.high < 300))) {
        m_yZoom = y;
        redraw();
    }
}

void Plot::redraw() {
    m_isCanvasStale = true;
    showTip();
    update();
    Q_EMIT viewChanged();
}

} // namespace thresher::gui
