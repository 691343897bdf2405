#include "gui/charts/parallel_chart.h"

#include "gui/charts/colour_legend.h"
#include "gui/look/flat_style.h"

#include <QMouseEvent>
#include <QPainter>

namespace thresher::gui {
namespace {

constexpr const char* axesKey = "parallel.axes";

} // namespace

ParallelChart::ParallelChart(Leaderboard& board) : TrialCanvas(board, tr("Parallel coordinates")) {
    setMouseTracking(true);
    setMinimumHeight(140);
}

std::vector<api::TrialColumn> ParallelChart::columns() const {
    using enum Hyperparameter::Type;
    auto all = board().view().get<std::vector<api::TrialColumn>>(axesKey);
    if (all.empty()) {
        Space space = board().config() != nullptr ? board().config()->space : Space();
        std::erase_if(space, [](const Hyperparameter& leaf) { return leaf.type == Const; });
        std::ranges::stable_sort(space, {}, [](const Hyperparameter& leaf) {
            return std::tuple(leaf.type == Categorical, leaf.type == Int, !leaf.isLog);
        });
        for (const Hyperparameter& leaf : space) {
            all.push_back({ColumnKind::Hyperparameter, leaf.dottedName()});
        }
        all.push_back({ColumnKind::Result});
    }
    return all;
}

void ParallelChart::chooseColumns(const std::vector<api::TrialColumn>& chosen) {
    board().view().set(axesKey, chosen.empty() ? Json() : Json(chosen));
    // A brush goes with its axis, or it would filter unseen.
    Brushes brushes = board().brushes();
    std::erase_if(brushes, [all = columns()](const auto& entry) { return std::ranges::count(all, entry.first) == 0; });
    board().setBrushes(std::move(brushes));
}

Drawing ParallelChart::drawing() const {
    return {accessibleName(), [figure = m_figure, legend = board().colours().legend()](
                                  QPainter& painter, const QRectF& bounds, const Theme& colours) {
                const double line = QFontMetricsF(painter.font()).height() * 1.4;
                ParallelPainter(figure, bounds.adjusted(0, 0, 0, -line), painter.font())
                    .paint(painter, colours, QLocale::c(), false);
                paintColourLegend(painter,
                                  {bounds.left() + (line / 2), bounds.bottom() - line, bounds.width() - line, line},
                                  legend, true, colours.text);
            }};
}

void ParallelChart::arrange() {
    m_figure = ParallelFigure::of(board(), columns());
    setMinimumWidth(static_cast<int>(m_figure.axes.size()) * fontMetrics().averageCharWidth() * 14);
}

void ParallelChart::paint(QPainter& painter) const {
    frame().paint(painter, theme(), {}, true);
    if (!m_stroke || m_stroke->axis >= m_figure.axes.size()) {
        return;
    }
    QColor wash = theme().accent;
    wash.setAlphaF(0.25F);
    const Extent shares = m_stroke->movesAxis ? Extent{0, 1} : sharesOf(*m_stroke);
    QRectF box(pointOn(m_stroke->axis, std::clamp(shares.high, 0.0, 1.0)),
               pointOn(m_stroke->axis, std::clamp(shares.low, 0.0, 1.0)));
    box.moveLeft(m_stroke->movesAxis ? m_stroke->to.x() : box.left());
    paintPanel(painter, box.adjusted(-6, 0, 7, 0), wash, theme().accent, 3);
}

std::optional<TrialId> ParallelChart::trialAt(const QPointF& point) const {
    const ParallelPainter layout = frame();
    std::pair<double, std::optional<TrialId>> nearest{6, {}};
    for (const ParallelFigure::Thread& thread : m_figure.threads) {
        const QPolygonF points = layout.pointsOf(thread);
        const auto right = std::ranges::upper_bound(points, point.x(), {}, &QPointF::x);
        if (thread.isBrushed && right != points.begin() && right != points.end()) {
            const QPointF left = *(right - 1);
            const double y = std::lerp(left.y(), right->y(), (point.x() - left.x()) / (right->x() - left.x()));
            nearest = std::min(nearest, {std::abs(y - point.y()), thread.trial});
        }
    }
    return nearest.second;
}

void ParallelChart::mousePressEvent(QMouseEvent* event) {
    if (const auto axis = axisAt(event->position()); axis && event->button() == Qt::LeftButton) {
        m_stroke = {*axis, event->position(), event->position(), isAmongTitles(event->position())};
    }
}

void ParallelChart::mouseMoveEvent(QMouseEvent* event) {
    if (m_stroke) {
        m_stroke->to = event->position();
        update();
    } else if (axisAt(event->position())) {
        setCursor(isAmongTitles(event->position()) ? Qt::SizeHorCursor : Qt::SizeVerCursor);
    } else {
        unsetCursor();
    }
}

void ParallelChart::mouseReleaseEvent(QMouseEvent* event) {
    auto stroke = std::exchange(m_stroke, {});
    if (!stroke || stroke->axis >= m_figure.axes.size()) {
        TrialCanvas::mouseReleaseEvent(event);
        return;
    }
    stroke->to = event->position();
    stroke->movesAxis ? moveAxis(*stroke) : brush(*stroke);
    update();
}

std::optional<std::size_t> ParallelChart::axisAt(const QPointF& point) const {
    const ParallelPainter layout = frame();
    const double reach = isAmongTitles(point) ? width() / (2.0 * static_cast<double>(m_figure.axes.size())) : 10;
    for (std::size_t axis = 0; axis < m_figure.axes.size(); ++axis) {
        if (std::abs(layout.pointOn(axis, 0).x() - point.x()) <= reach) {
            return axis;
        }
    }
    return std::nullopt;
}

bool ParallelChart::isAmongTitles(const QPointF& point) const {
    return point.y() < fontMetrics().height() * 1.4;
}

Extent ParallelChart::sharesOf(const Stroke& stroke) const {
    const QRectF area = frame().area();
    Extent shares;
    for (const QPointF& end : {stroke.from, stroke.to}) {
        shares.include((area.bottom() - end.y()) / area.height());
    }
    return shares;
}

void ParallelChart::brush(const Stroke& stroke) {
    const auto& [dimension, extent, earlier] = m_figure.axes[stroke.axis];
    const Extent shares = sharesOf(stroke);
    Brushes brushes = board().brushes();
    brushes.erase(dimension.column);
    if (std::abs(stroke.to.y() - stroke.from.y()) > 3) {
        // Past the axis's end, it takes in all that lie beyond.
        brushes[dimension.column] = {
            dimension,
            {shares.low < 0 ? -INFINITY : extent.at(shares.low), shares.high > 1 ? INFINITY : extent.at(shares.high)}};
    }
    board().setBrushes(std::move(brushes));
}

void ParallelChart::moveAxis(const Stroke& stroke) {
    std::vector<api::TrialColumn> order;
    std::ptrdiff_t place = 0;
    for (std::size_t axis = 0; axis < m_figure.axes.size(); ++axis) {
        if (axis != stroke.axis) {
            order.push_back(m_figure.axes[axis].dimension.column);
            place += pointOn(axis, 0).x() < stroke.to.x() ? 1 : 0;
        }
    }
    order.insert(order.begin() + place, m_figure.axes[stroke.axis].dimension.column);
    if (order != columns()) {
        chooseColumns(order);
    }
}

} // namespace thresher::gui
