#include "gui/editor/plan_view.h"

#include "gui/look/display.h"
#include "gui/look/flat_style.h"
#include "gui/look/length_text.h"
#include "gui/look/theme.h"

#include <QPainter>

namespace thresher::gui {

PlanView::PlanView() {
    setAccessibleName(tr("Plan"));
}

void PlanView::setConfig(const ExperimentConfig& config) {
    m_preview = previewSearch(config);
    m_unit = textOf(config.searcher.timeMetric.empty() ? config.searcher.unit : config.searcher.timeMetric);
    QStringList lines;
    for (const Message& line : describe(m_preview, config.searcher)) {
        lines << textOf(line);
    }
    m_summary = config.searcher.judgesAtRungs() && m_preview.fullBudget > 0
                    ? tr("%n trial(s), for about %1 of the cost of training them all in full", nullptr,
                         static_cast<int>(m_preview.trials))
                          .arg(percentText((m_preview.budget / m_preview.fullBudget) + 0.005))
                    : lines.front();
    setAccessibleDescription(lines.join('\n'));
    setToolTip(asToolTip(lines.join('\n')));
    setMinimumHeight(fontMetrics().height() + 20 + (static_cast<int>(m_preview.brackets.size()) * rowHeight()));
    update();
}

void PlanView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QFontMetrics metrics = fontMetrics();
    const int line = metrics.height();
    const auto write = [&](const QRectF& area, const QString& text, const QColor& ink) {
        painter.setPen(ink);
        painter.drawText(area, Qt::AlignVCenter,
                         metrics.elidedText(text, Qt::ElideRight, static_cast<int>(area.width())));
    };
    const int left = metrics.horizontalAdvance(tr("Bracket %1").arg(88)) + 24;
    QRectF cost(12, 6 + (line / 2.0), left - 24, 6);
    paintPanel(painter, cost, theme().line, {}, 3);
    cost.setWidth(cost.width() * (m_preview.fullBudget > 0 ? m_preview.budget / m_preview.fullBudget : 1));
    paintPanel(painter, cost, theme().accent, {}, 3);
    write(QRect(left, 8, width() - left - 8, line), m_summary, theme().text);

    std::size_t rungs = 1;
    std::int64_t most = 1;
    for (const Preview::Bracket& bracket : m_preview.brackets) {
        rungs = std::max(rungs, bracket.reaching.size());
        most = std::max(most, bracket.plan.trials);
    }
    const double pitch = (width() - left - 4.0) / static_cast<double>(rungs);
    for (int number = 0; number < std::ssize(m_preview.brackets); ++number) {
        const auto& [plan, reaching] = m_preview.brackets[number];
        const double top = line + 16 + (number * rowHeight());
        write(QRectF(12, top, left - 12, rowHeight() - 6), tr("Bracket %1").arg(number + 1), theme().muted);
        for (std::size_t rung = 0; rung < reaching.size(); ++rung) {
            const QRectF box(left + (static_cast<double>(rungs - reaching.size() + rung) * pitch), top, pitch - 8,
                             rowHeight() - 6);
            const double share = static_cast<double>(reaching[rung]) / static_cast<double>(most);
            paintPanel(painter, box, theme().surface, theme().line);
            paintPanel(painter, {box.left() + 12, box.bottom() - 10, std::max(4.0, (box.width() - 24) * share), 4},
                       theme().accent, {}, 2);
            const QRectF text(box.left() + 12, box.top() + 5, box.width() - 16, line);
            const QString length = plan.rungs[rung] == 0
                                       ? tr("to their end")
                                       : tr("to %1").arg(lengthText(valueText(plan.rungs[rung]), m_unit));
            write(text, tr("%n trial(s)", nullptr, static_cast<int>(reaching[rung])), theme().text);
            write(text.translated(0, line), length, theme().muted);
        }
    }
}

} // namespace thresher::gui
