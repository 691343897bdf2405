#include "gui/charts/parallel_figure.h"

#include "gui/charts/healthy_range.h"
#include "gui/look/flat_style.h"

#include <QPainter>

#include <ranges>

namespace thresher::gui {
namespace {

using Thread = ParallelFigure::Thread;

constexpr double overhang = 7;

bool isAnyShare(const ParallelFigure& figure, std::size_t axis, const std::function<bool(double)>& holds) {
    return std::ranges::any_of(figure.threads, [&](const Thread& thread) { return holds(thread.shares[axis]); });
}

bool isNoShare(double share) {
    return std::isnan(share);
}

} // namespace

ParallelFigure ParallelFigure::of(const Leaderboard& board, const std::vector<api::TrialColumn>& columns) {
    ParallelFigure figure{.hasGapsOnTop = board.experiment().smallerIsBetter};
    Leaderboard::Rows rows = board.charted(false);
    const auto placeOf = [&](const Dimension& dimension, const TrialModel::Row* row) {
        return dimension.place(board.trials().value(*row, dimension.column));
    };
    for (const api::TrialColumn& column : columns) {
        Upright upright{board.dimensionOf(column)};
        Extent all;
        std::vector<Extent> places(rows.size());
        for (std::size_t row = 0; row < rows.size(); ++row) {
            places[row].include(placeOf(upright.dimension, rows[row]));
            all.include(places[row]);
        }
        const Axis& axis = upright.dimension.axis;
        upright.extent = axis.around(upright.dimension.canDiverge() ? extentOfHealthy(places, axis.isLog) : all, 0.03);
        if (const auto brush = board.brushes().find(column); brush != board.brushes().end()) {
            const Extent range = brush->second.rangeOn(upright.dimension.axis);
            upright.brush = {upright.extent.shareOf(range.low), upright.extent.shareOf(range.high)};
        }
        figure.axes.push_back(std::move(upright));
    }
    std::ranges::stable_partition(rows, [&](const auto* row) { return board.isInBrushes(*row); });
    std::ranges::stable_partition(rows, [&](const auto* row) { return board.selected().contains(row->trial.id); });
    for (const TrialModel::Row* row : rows | std::views::take(mostThreads)) {
        const api::TrialView& trial = row->trial;
        Thread thread{.trial = trial.id,
                      .colour = board.colourOf(trial.id),
                      .isFailed = trial.state == TrialState::Failed,
                      .isBrushed = board.isInBrushes(*row),
                      .isSelected = board.selected().contains(trial.id)};
        for (const Upright& upright : figure.axes) {
            thread.shares.push_back(upright.extent.shareOf(placeOf(upright.dimension, row)));
        }
        figure.threads.push_back(std::move(thread));
    }
    return figure;
}

ParallelPainter::ParallelPainter(const ParallelFigure& figure, const QRectF& bounds, const QFont& font)
    : m_figure(figure), m_bounds(bounds), m_metrics(font) {
    const bool hasGaps = std::ranges::any_of(
        figure.threads, [](const Thread& thread) { return std::ranges::any_of(thread.shares, isNoShare); });
    const double line = m_metrics.height();
    const double gaps = hasGaps ? 1.3 * line : 0;
    m_area = bounds;
    // The first axis has its labels on its left too.
    const double lacking = std::max(0.0, m_metrics.horizontalAdvance("0.00000") + 10 - (room() / 2));
    m_area.setLeft(bounds.left() + lacking);
    m_staggersTitles = std::ranges::any_of(figure.axes, [&](const ParallelFigure::Upright& one) {
        return m_metrics.horizontalAdvance(one.dimension.axis.title) > room() - 4;
    });
    m_area.adjust(0, ((m_staggersTitles ? 2.6 : 1.6) * line) + overhang + (figure.hasGapsOnTop ? gaps : 0), 0,
                  -(0.8 * line) - (figure.hasGapsOnTop ? 0 : gaps));
}

QPointF ParallelPainter::pointOn(std::size_t axis, double share) const {
    return {std::round(m_area.left() + ((static_cast<double>(axis) + 0.5) * room())),
            m_area.bottom() - (share * m_area.height())};
}

QPolygonF ParallelPainter::pointsOf(const Thread& thread) const {
    const double beyond = overhang / m_area.height();
    QPolygonF points;
    for (const double share : thread.shares) {
        points << pointOn(points.size(), std::isnan(share) ? shareOfGaps() : std::clamp(share, -beyond, 1 + beyond));
    }
    return points;
}

void ParallelPainter::paint(QPainter& painter, const Theme& colours, const QLocale& locale, bool isOnScreen) const {
    paintThreads(painter, colours, isOnScreen);
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t axis = 0; axis < m_figure.axes.size(); ++axis) {
        paintAxis(painter, axis, colours, locale);
    }
}

void ParallelPainter::paintThreads(QPainter& painter, const Theme& colours, bool isOnScreen) const {
    constexpr std::size_t mostWide = 120;
    constexpr std::size_t mostSmooth = 300;
    const std::vector<Thread>& threads = m_figure.threads;
    const auto selected = static_cast<std::size_t>(std::ranges::count(threads, true, &Thread::isSelected));
    painter.setRenderHint(QPainter::Antialiasing, !isOnScreen || threads.size() <= mostSmooth);
    for (std::size_t place = threads.size(); place-- > 0;) {
        const Thread& thread = threads[place];
        // The lines further down are fainter and thinner, so that the best can be followed through the crowd.
        const double depth = static_cast<double>(place) / static_cast<double>(threads.size());
        const double strength = selected > 0 && !thread.isSelected ? 0.22 : 1 - (0.4 * std::sqrt(depth));
        const bool isBold = selected > 0 ? thread.isSelected && selected <= mostWide : place < 3;
        const double usual = threads.size() <= mostWide ? 1.2 : 0.5 * static_cast<double>(!isOnScreen);
        painter.setPen(QPen(thread.isBrushed ? blend(colours.surface, thread.colour, strength)
                                             : blend(colours.surface, colours.line, 0.5),
                            isBold && thread.isBrushed ? 2.4 : usual, thread.isFailed ? Qt::DashLine : Qt::SolidLine));
        painter.drawPolyline(pointsOf(thread));
    }
}

void ParallelPainter::paintAxis(QPainter& painter, std::size_t axis, const Theme& colours,
                                const QLocale& locale) const {
    const auto& [dimension, extent, brush] = m_figure.axes[axis];
    const double line = m_metrics.height();
    const double x = pointOn(axis, 0).x();
    painter.fillRect(QRectF(x, m_area.top(), 1, m_area.height()), colours.muted);
    painter.setPen(colours.text);
    const double titleRoom = std::min(room() * (m_staggersTitles ? 2 : 1), 2 * (m_bounds.right() - x)) - 4;
    const double titleTop = m_bounds.top() + (m_staggersTitles && axis % 2 == 1 ? line : 0);
    painter.drawText(QRectF(x - (titleRoom / 2), titleTop, titleRoom, line * 1.6), Qt::AlignCenter | Qt::TextDontClip,
                     m_metrics.elidedText(dimension.axis.title, Qt::ElideMiddle, titleRoom));
    if (m_figure.threads.empty()) {
        return;
    }
    QColor veil = colours.surface;
    veil.setAlphaF(0.85F);
    double free = INFINITY;
    const auto label = [&](const QString& whole, double y) {
        const QString text =
            m_metrics.elidedText(whole, Qt::ElideRight, (axis == 0 ? x - m_bounds.left() : room()) - 10);
        const double width = m_metrics.horizontalAdvance(text) + 6;
        if (const QRectF box(x - width - 5, y - (line / 2), width, line); box.bottom() <= free) {
            painter.fillRect(QRectF(x - 3, y, 3, 1), colours.muted);
            paintPanel(painter, box, veil, {}, 3);
            painter.setPen(colours.text);
            painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, text);
            free = box.top();
        }
    };
    for (const Tick& tick : dimension.axis.ticks(extent, m_area.height() / (line * 2.4), locale)) {
        label(tick.label, pointOn(axis, extent.shareOf(tick.position)).y());
    }
    if (isAnyShare(m_figure, axis, isNoShare)) {
        free = INFINITY;
        label(tr("none"), pointOn(axis, shareOfGaps()).y());
    }
    for (const double end : {0.0, 1.0}) {
        if (isAnyShare(m_figure, axis, [&](double share) { return end > 0 ? share > 1 : share < 0; })) {
            const QPointF foot = pointOn(axis, end) + QPointF(0.5, end > 0 ? -3 : 3);
            painter.setPen(Qt::NoPen);
            painter.setBrush(colours.text);
            painter.drawPolygon(QPolygonF{foot + QPointF(-4, 0), foot + QPointF(4, 0),
                                          foot + QPointF(0, end > 0 ? -overhang : overhang)});
        }
    }
    if (brush) {
        QColor wash = colours.accent;
        wash.setAlphaF(0.25F);
        const QRectF box(pointOn(axis, std::clamp(brush->low, 0.0, 1.0)),
                         pointOn(axis, std::clamp(brush->high, 0.0, 1.0)));
        paintPanel(painter, box.normalized().adjusted(-6, 0, 7, 0), wash, colours.accent, 3);
    }
}

double ParallelPainter::shareOfGaps() const {
    const double away = 1.4 * m_metrics.height() / m_area.height();
    return m_figure.hasGapsOnTop ? 1 + away : -away;
}

double ParallelPainter::room() const {
    return m_area.width() / static_cast<double>(std::max<std::size_t>(1, m_figure.axes.size()));
}

} // namespace thresher::gui
