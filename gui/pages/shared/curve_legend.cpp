#include "gui/pages/shared/curve_legend.h"

#include "gui/look/flat_style.h"

#include <ranges>

namespace thresher::gui {
namespace {

constexpr int legendSymbol = 16;
constexpr int legendGap = 12;

} // namespace

CurveLegend::CurveLegend(const CurveState& state) : m_state(state) {
    setAccessibleName(tr("Legend"));
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.9);
    setFont(small);
    setFixedHeight(fontMetrics().height() + 2);
    connect(&state, &CurveState::changed, this, qOverload<>(&QWidget::update));
}

void CurveLegend::setMarks(std::set<ChartMark> marks) {
    if (marks != m_marks) {
        m_marks = std::move(marks);
        QStringList meanings;
        std::ranges::for_each(m_marks, [&](ChartMark mark) { meanings << meaningOf(mark); });
        setAccessibleDescription(meanings.join(", "));
        update();
    }
}

void CurveLegend::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintSources(painter, paintMarks(painter));
}

int CurveLegend::paintMarks(QPainter& painter) const {
    int left = width();
    for (const ChartMark mark : std::views::reverse(m_marks)) {
        const QString meaning = meaningOf(mark);
        left -= fontMetrics().horizontalAdvance(meaning) + legendSymbol + legendGap;
        paintMark(painter, mark, {left + 6.0, height() / 2.0}, theme().muted);
        painter.setPen(theme().muted);
        painter.drawText(rect().adjusted(left + legendSymbol, 0, 0, 0), Qt::AlignVCenter, meaning);
    }
    return left - legendGap;
}

void CurveLegend::paintSources(QPainter& painter, int end) const {
    const CurveContent& content = m_state.content();
    const QFontMetrics metrics = fontMetrics();
    int left = 2;
    const auto write = [&](const QString& text, const QColor& ink) {
        painter.setPen(ink);
        painter.drawText(rect().adjusted(left, 0, 0, 0), Qt::AlignVCenter,
                         metrics.elidedText(text, Qt::ElideRight, end - left));
        left += metrics.horizontalAdvance(text) + legendGap;
    };
    if (!content.caption.isEmpty()) {
        write(content.caption, theme().muted);
    }
    std::vector<const CurveContent::Source*> sources;
    std::ranges::for_each(content.sources, [&](const auto& source) { sources.push_back(&source); });
    std::ranges::stable_partition(sources,
                                  [&](const auto* one) { return content.highlighted.contains(one->trials.front()); });
    for (std::size_t index = 0; index < sources.size(); ++index) {
        const QString name =
            metrics.elidedText(sources[index]->name.simplified(), Qt::ElideMiddle, std::max(end / 3, 120));
        const QString rest = tr("and %1 more").arg(sources.size() - index);
        const int after = index + 1 < sources.size() ? legendGap + metrics.horizontalAdvance(rest) : 0;
        if (left + legendSymbol + metrics.horizontalAdvance(name) + after > end) {
            write(index > 0 ? rest : QString(), theme().muted);
            return;
        }
        paintPanel(painter, QRectF(left, (height() / 2.0) - 1.5, 12, 4), sources[index]->colour, {}, 1.5);
        left += legendSymbol;
        write(name, theme().text);
    }
}

} // namespace thresher::gui
