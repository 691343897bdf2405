#include "gui/charts/slot_timeline.h"

#include "gui/look/display.h"
#include "gui/look/flat_style.h"
#include "gui/look/theme.h"
#include "gui/models/axis.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace thresher::gui {

SlotTimeline::SlotTimeline() {
    setAccessibleName(tr("Timeline of slots"));
}

void SlotTimeline::setRuns(const std::vector<api::AgentView>& agents, const std::vector<api::RunView>& runs,
                           Millis since, Millis now) {
    std::map<std::pair<std::string, int>, int> lanes;
    for (const api::AgentView& agent : agents) {
        for (int slot = 0; slot < agent.slots; ++slot) {
            lanes[{agent.server.name, slot}];
        }
    }
    m_now = now;
    m_since = now - 10'000;
    std::vector<std::pair<const int*, Bar>> bars;
    for (const api::RunView& run : runs) {
        m_since = std::max(since, std::min(m_since, run.started));
        for (const api::RunPartView& part : run.parts()) {
            for (const int slot : part.slots) {
                bars.emplace_back(&lanes[{part.agent, slot}],
                                  Bar{run.id.trial, 0, run.started, run.exit ? run.exit->time : now,
                                      run.exit ? run.exit->cause : Message{}});
            }
        }
    }
    m_lanes.clear();
    m_labelWidth = 0;
    for (auto& [place, lane] : lanes) {
        lane = static_cast<int>(m_lanes.size());
        m_lanes << serverText(place.first) + " · " + QString::number(place.second);
        m_labelWidth = std::clamp(fontMetrics().horizontalAdvance(m_lanes.back()) + 24, m_labelWidth, 260);
    }
    m_bars.clear();
    for (auto& [lane, bar] : bars) {
        bar.lane = *lane;
        m_bars.push_back(std::move(bar));
    }
    setMinimumHeight(static_cast<int>(areaOf(static_cast<int>(m_lanes.size()), now, now).top()) + 8);
    update();
}

bool SlotTimeline::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const Bar* bar = barAt(help->pos());
        const QString text = bar == nullptr
                                 ? QString()
                                 : QStringList{nameText(bar->trial),
                                               timeText(bar->from) + " · " +
                                                   durationText(static_cast<double>(bar->to - bar->from) / 1000),
                                               textOf(bar->ending)}
                                       .join('\n');
        QToolTip::showText(help->globalPos(), asToolTip(text.trimmed()), this);
        return true;
    }
    if (event->type() == QEvent::MouseButtonDblClick) {
        if (const Bar* bar = barAt(static_cast<QMouseEvent*>(event)->position())) {
            Q_EMIT activated(bar->trial);
        }
    }
    return QWidget::event(event);
}

void SlotTimeline::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QFontMetrics metrics = fontMetrics();
    painter.fillRect(rect(), theme().surface);
    painter.setPen(theme().muted);
    for (int lane = 0; lane < m_lanes.size(); ++lane) {
        const QRectF area = areaOf(lane, m_since, m_now);
        painter.fillRect(area, theme().window);
        painter.drawText(QRectF(12, area.top(), m_labelWidth, area.height()), Qt::AlignVCenter,
                         metrics.elidedText(m_lanes[lane], Qt::ElideMiddle, m_labelWidth - 20));
    }
    const Extent ago{static_cast<double>(m_since - m_now), 0};
    for (const Tick& tick : Axis{.kind = Axis::Kind::Milliseconds}.ticks(ago, (width() - m_labelWidth) / 110.0)) {
        const double x = areaOf(0, m_now + static_cast<Millis>(tick.position), m_now).left();
        painter.drawText(QRectF(x - 100, 6, 200, metrics.height()), Qt::AlignCenter,
                         tick.position == 0 ? tr("now") : tick.label);
        painter.fillRect(QRectF(x, metrics.height() + 8, 1, 4), theme().muted);
    }
    painter.setPen(Qt::white);
    for (const Bar& bar : m_bars) {
        const QRectF area = areaOf(bar.lane, bar.from, bar.to);
        if (area.width() < 8) {
            painter.fillRect(area, colourOf(bar.trial));
            continue;
        }
        paintPanel(painter, area.adjusted(0, 0, -1, 0), colourOf(bar.trial), {}, 3);
        if (area.width() > metrics.horizontalAdvance(idText(bar.trial)) + 8) {
            painter.drawText(area, Qt::AlignCenter, idText(bar.trial));
        }
    }
}

QRectF SlotTimeline::areaOf(int lane, Millis from, Millis to) const {
    const double pitch = fontMetrics().height() + 12;
    const auto xOf = [&](Millis time) {
        const double share =
            static_cast<double>(std::clamp(time, m_since, m_now) - m_since) / static_cast<double>(m_now - m_since);
        return std::lerp(m_labelWidth, width() - 28, share);
    };
    return {xOf(from), ((lane + 1) * pitch) + 2, std::max(1.0, xOf(to) - xOf(from)), pitch - 5};
}

const SlotTimeline::Bar* SlotTimeline::barAt(const QPointF& point) const {
    const auto bar = std::ranges::find_if(
        m_bars, [&](const Bar& one) { return areaOf(one.lane, one.from, one.to).contains(point); });
    return bar == m_bars.end() ? nullptr : &*bar;
}

} // namespace thresher::gui
