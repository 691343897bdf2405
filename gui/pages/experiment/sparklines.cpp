#include "gui/pages/experiment/sparklines.h"

#include "gui/look/display.h"

#include <QAbstractItemView>
#include <QPainter>

namespace thresher::gui {

Sparklines::Sparklines(Session& session, Leaderboard& board, QAbstractItemView& table)
    : TrialCell(&table,
                [&board](int row) {
                    const api::TrialView& trial = board.at(row).trial;
                    return Face{trial.id, trial.marks, board.colourOf(trial.id)};
                }),
      m_board(board), m_table(table), m_refresher(new Refresher(session, &table, 200, [this] { load(); })) {
    connect(&board, &Leaderboard::modelReset, this, [this] {
        m_sparks.clear();
        m_wanted.clear();
        m_steps = {0, 0};
        m_refresher->restart();
    });
}

void Sparklines::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    TrialCell::paint(painter, option, index);
    if (m_board.trials().columns().at(index.column()) != curveColumn) {
        return;
    }
    const api::TrialView& trial = m_board.at(index.row()).trial;
    const auto spark = m_sparks.find(trial.id);
    if (trial.last && (spark == m_sparks.end() || spark->second.step != trial.last->step)) {
        m_wanted[trial.id] = trial.last->step;
        m_refresher->markStale();
    }
    if (!trial.last || spark == m_sparks.end() || spark->second.points.empty()) {
        return;
    }
    Extent values;
    std::ranges::for_each(spark->second.points, [&](const Point& point) { values.include(point.value); });
    values = values.padded(0);
    const QRectF area = QRectF(option.rect).adjusted(6, 4, -6, -4);
    QPolygonF line;
    for (const Point& point : spark->second.points) {
        line << QPointF(area.left() + (m_steps.padded(0).shareOf(static_cast<double>(point.step)) * area.width()),
                        area.bottom() - (std::clamp(values.shareOf(point.value), 0.0, 1.0) * area.height()));
    }
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(QPen(m_board.colourOf(trial.id), 1.3));
    painter->setBrush(m_board.colourOf(trial.id));
    painter->drawPolyline(line);
    painter->drawEllipse(line.back(), 1.3, 1.3);
    painter->restore();
}

QSize Sparklines::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const bool isCurve = m_board.trials().columns().at(index.column()) == curveColumn;
    return TrialCell::sizeHint(option, index).expandedTo({isCurve ? 64 : 0, 0});
}

void Sparklines::load() {
    constexpr int columns = 16;
    const auto wanted = std::exchange(m_wanted, {});
    api::GetCurves request{.series = {validationGroup, m_board.trials().experiment().metric}, .width = columns};
    std::ranges::for_each(wanted, [&](const auto& entry) { request.trials.push_back(entry.first); });
    if (wanted.empty()) {
        return;
    }
    m_refresher->call(std::move(request), [this, wanted](api::Curves reply) {
        for (Curve& curve : reply.curves) {
            std::erase_if(curve.points, [](const Point& point) { return !std::isfinite(point.value); });
            std::ranges::for_each(curve.points,
                                  [&](const Point& point) { m_steps.include(static_cast<double>(point.step)); });
            m_wanted.erase(curve.trial);
            m_sparks[curve.trial] = {wanted.at(curve.trial), std::move(curve.points)};
        }
        m_table.viewport()->update();
    });
}

} // namespace thresher::gui
