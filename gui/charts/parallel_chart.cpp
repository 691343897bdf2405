#include "gui/charts/parallel_chart.h"

#include "gui/look/display.h"
#include "gui/look/flat_style.h"
#include "gui/look/theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <ranges>

namespace thresher::gui {

ParallelChart::ParallelChart(Leaderboard& board) : TrialCanvas(board, tr("Parallel coordinates")) {
    setMouseTracking(true);
    setMinimumHeight(140);
}

QPointF ParallelChart::pointOn(std::size_t axis, double share) const {
    const double across = (static_cast<double>(axis) + 0.5) / static_cast<double>(m_dimensions.size());
    return {std::round(m_area.left() + (across * m_area.width())), m_area.bottom() - (share * m_area.height())};
}

void ParallelChart::arrange() {
    constexpr std::size_t mostThreads = 1000;
    const TrialModel& trials = board().trials();
    m_dimensions =
        board().config() != nullptr ? dimensionsOf(trials, board().config()->space) : std::vector<Dimension>();
    setMinimumWidth(static_cast<int>(m_dimensions.size()) * fontMetrics().averageCharWidth() * 14);
    m_area = QRectF(rect()).adjusted(0, fontMetrics().height() * 2.4, 0, -fontMetrics().height());
    auto rows = board().shown(false);
    m_extents.clear();
    for (const Dimension& dimension : m_dimensions) {
        Extent extent;
        std::ranges::for_each(
            rows, [&](const auto* row) { extent.include(dimension.place(trials.value(*row, dimension.column))); });
        m_extents.push_back(dimension.axis.around(extent, 0.03));
    }
    std::ranges::stable_partition(rows, [&](const auto* row) { return board().isInBrushes(*row); });
    std::ranges::stable_partition(rows, [&](const auto* row) { return board().selected().contains(row->trial.id); });
    m_threads.clear();
    for (const TrialModel::Row* row : rows | std::views::take(mostThreads)) {
        Thread& thread = m_threads.emplace_back(row->trial.id, QPolygonF(), board().isInBrushes(*row));
        for (std::size_t axis = 0; axis < m_dimensions.size(); ++axis) {
            const double position = m_dimensions[axis].place(trials.value(*row, m_dimensions[axis].column));
            if (!std::isnan(position)) {
                thread.points << pointOn(axis, std::clamp(m_extents[axis].shareOf(position), 0.0, 1.0));
            }
        }
    }
}

void ParallelChart::paint(QPainter& painter) const {
    constexpr std::size_t mostWide = 60;
    const std::set<TrialId>& selected = board().selected();
    painter.setRenderHint(QPainter::Antialiasing, m_threads.size() <= 300);
    for (const Thread& thread : std::views::reverse(m_threads)) {
        const bool isSelected = selected.contains(thread.trial);
        const QColor own = blend(theme().surface, colourOf(thread.trial), isSelected || selected.empty() ? 1 : 0.3);
        const double usual = m_threads.size() <= mostWide ? 1.4 : 0;
        painter.setPen(QPen(thread.isBrushed ? own : blend(theme().surface, theme().line, 0.6),
                            isSelected && selected.size() <= mostWide ? 2.6 : usual));
        painter.drawPolyline(thread.points);
    }
    for (std::size_t axis = 0; axis < m_dimensions.size(); ++axis) {
        paintAxis(painter, axis);
    }
}

void ParallelChart::paintAxis(QPainter& painter, std::size_t axis) const {
    const Dimension& dimension = m_dimensions[axis];
    const Extent& extent = m_extents[axis];
    const QFontMetrics metrics = fontMetrics();
    const double room = m_area.width() / static_cast<double>(m_dimensions.size());
    const double x = pointOn(axis, 0).x();
    painter.fillRect(QRectF(x, m_area.top(), 1, m_area.height()), theme().muted);
    painter.setPen(theme().text);
    painter.drawText(QRectF(x - (room / 2), 0, room, m_area.top()), Qt::AlignCenter,
                     metrics.elidedText(dimension.axis.title, Qt::ElideMiddle, static_cast<int>(room) - 8));
    QColor veil = theme().surface;
    veil.setAlphaF(0.85F);
    double free = INFINITY;
    for (const Tick& tick : dimension.axis.ticks(extent, m_area.height() / (metrics.height() * 2.4))) {
        const QString label = metrics.elidedText(tick.label, Qt::ElideRight, static_cast<int>(room / 2) - 12);
        QRectF box(0, 0, metrics.horizontalAdvance(label) + 6, metrics.height());
        box.moveCenter(pointOn(axis, extent.shareOf(tick.position)) - QPointF((box.width() / 2) + 5, 0));
        if (box.bottom() <= free) {
            painter.fillRect(QRectF(x - 3, box.center().y(), 3, 1), theme().muted);
            paintPanel(painter, box, veil, {}, 3);
            painter.setPen(theme().muted);
            painter.drawText(box, Qt::AlignCenter, label);
            free = box.top();
        }
    }
    const auto paintBrush = [&](double from, double to) {
        QColor wash = theme().accent;
        wash.setAlphaF(0.25F);
        const QRectF box(pointOn(axis, std::clamp(from, 0.0, 1.0)), pointOn(axis, std::clamp(to, 0.0, 1.0)));
        paintPanel(painter, box.normalized().adjusted(-6, 0, 7, 0), wash, theme().accent, 3);
    };
    if (m_stroke && m_stroke->axis == axis) {
        paintBrush(m_stroke->from, m_stroke->to);
    } else if (const auto brush = board().brushes().find(dimension.column); brush != board().brushes().end()) {
        // The metric's axis may have changed its scale since it was brushed.
        const auto shareOf = [&](double position) {
            const double value = brush->second.dimension.axis.isLog ? std::pow(10, position) : position;
            return std::fmax(0, extent.shareOf(dimension.axis.place(value)));
        };
        paintBrush(shareOf(brush->second.range.low), shareOf(brush->second.range.high));
    }
}

std::optional<TrialId> ParallelChart::trialAt(const QPointF& point) const {
    std::pair<double, std::optional<TrialId>> nearest{6, {}};
    for (const Thread& thread : m_threads) {
        const auto right = std::ranges::upper_bound(thread.points, point.x(), {}, &QPointF::x);
        if (thread.isBrushed && right != thread.points.begin() && right != thread.points.end()) {
            const QPointF left = *(right - 1);
            const double y = std::lerp(left.y(), right->y(), (point.x() - left.x()) / (right->x() - left.x()));
            nearest = std::min(nearest, {std::abs(y - point.y()), thread.trial});
        }
    }
    return nearest.second;
}

void ParallelChart::mousePressEvent(QMouseEvent* event) {
    if (const auto axis = axisAt(event->position()); axis && event->button() == Qt::LeftButton) {
        m_stroke = {*axis, shareAt(event->position()), shareAt(event->position())};
    }
}

void ParallelChart::mouseMoveEvent(QMouseEvent* event) {
    setCursor(m_stroke || axisAt(event->position()) ? Qt::SizeVerCursor : Qt::ArrowCursor);
    if (m_stroke) {
        m_stroke->to = shareAt(event->position());
        update();
    }
}

void ParallelChart::mouseReleaseEvent(QMouseEvent* event) {
    const auto stroke = std::exchange(m_stroke, {});
    if (!stroke || stroke->axis >= m_dimensions.size()) {
        TrialCanvas::mouseReleaseEvent(event);
        return;
    }
    const Dimension& dimension = m_dimensions[stroke->axis];
    const Extent& extent = m_extents[stroke->axis];
    auto brushes = board().brushes();
    brushes.erase(dimension.column);
    if (const auto [low, high] = std::minmax({stroke->from, shareAt(event->position())});
        (high - low) * m_area.height() > 3) {
        brushes[dimension.column] = {dimension, {extent.at(low), extent.at(high)}};
    }
    board().setBrushes(std::move(brushes));
    update();
}

std::optional<std::size_t> ParallelChart::axisAt(const QPointF& point) const {
    for (std::size_t axis = 0; axis < m_dimensions.size(); ++axis) {
        if (std::abs(pointOn(axis, 0).x() - point.x()) <= 10) {
            return axis;
        }
    }
    return std::nullopt;
}

double ParallelChart::shareAt(const QPointF& point) const {
    return (m_area.bottom() - point.y()) / m_area.height();
}

} // namespace thresher::gui
