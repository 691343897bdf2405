#include "gui/pages/experiment/importance_chart.h"

#include "gui/look/display.h"
#include "gui/look/flat_style.h"
#include "gui/look/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace thresher::gui {
namespace {

QString placesText(const Influence& influence) {
    const QString best = QString::number(influence.bestPlace);
    return influence.worstPlace > influence.bestPlace ? best + "–" + QString::number(influence.worstPlace) : best;
}

} // namespace

QString roundedPercentText(double share) {
    return percentText(share + 0.005);
}

ImportanceChart::ImportanceChart() {
    setAccessibleName(tr("Importance"));
}

void ImportanceChart::setInfluences(std::vector<Influence> influences) {
    m_influences = std::move(influences);
    QStringList lines;
    std::ranges::transform(m_influences, std::back_inserter(lines), [this](const auto& one) { return describe(one); });
    setAccessibleDescription(lines.join('\n'));
    setFixedHeight(lineHeight() * static_cast<int>(m_influences.size() + 1));
    update();
}

QString ImportanceChart::describe(const Influence& influence) const {
    const auto outranks = [](const Influence& one, const Influence& other) {
        return std::ranges::count(one.outranks, other.name) > 0;
    };
    std::vector<std::string> close;
    for (const Influence& other : m_influences) {
        // NOLINTNEXTLINE(readability-suspicious-call-argument): both orders are meant.
        if (other.name != influence.name && !outranks(influence, other) && !outranks(other, influence)) {
            close.push_back(other.name);
        }
    }
    const QString share = tr("%1 accounts for %2 of what the hyperparameters do, likely between %3 and %4.")
                              .arg(textOf(influence.name), roundedPercentText(influence.importance),
                                   roundedPercentText(influence.range.low), roundedPercentText(influence.range.high));
    return close.empty() ? share : share + ' ' + tr("The results cannot tell it apart from: %1.").arg(listText(close));
}

bool ImportanceChart::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto& help = *static_cast<QHelpEvent*>(event); // NOLINT(cppcoreguidelines-pro-type-static-cast-downcast)
    const int line = (help.y() / lineHeight()) - 1;
    const bool isOnOne = line >= 0 && line < std::ssize(m_influences);
    QToolTip::showText(help.globalPos(), isOnOne ? asToolTip(describe(m_influences[line])) : QString(), this);
    return true;
}

void ImportanceChart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QFontMetrics metrics = fontMetrics();
    const QFontMetrics small(fontFor(TextRole::Caption));
    int nameLeft = small.horizontalAdvance(tr("Place"));
    int nameWidth = 0;
    for (const Influence& influence : m_influences) {
        nameLeft = std::max(nameLeft, metrics.horizontalAdvance(placesText(influence)));
        nameWidth = std::max(nameWidth, metrics.horizontalAdvance(textOf(influence.name)) + 1);
    }
    nameLeft += 10;
    nameWidth = std::min(nameWidth, width() * 2 / 5);
    const double barLeft = nameLeft + nameWidth + 10;
    const double barWidth = width() - barLeft - metrics.horizontalAdvance(percentText(1)) - 6;
    QRect line(0, 0, width(), lineHeight());
    painter.setPen(theme().muted);
    painter.setFont(fontFor(TextRole::Caption));
    painter.drawText(line, Qt::AlignVCenter, tr("Place"));
    painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, tr("Importance, and its likely range"));
    painter.setFont(font());
    for (const Influence& influence : m_influences) {
        line.translate(0, lineHeight());
        const double middle = line.center().y() + 0.5;
        paintPanel(painter, {barLeft, middle - 5, barWidth, 11}, blend(theme().surface, theme().line, 0.5), {}, 2);
        paintPanel(painter, {barLeft, middle - 5, std::max(2.0, barWidth * influence.importance), 11},
                   blend(theme().surface, theme().accent, 0.6), {}, 2);
        painter.setPen(theme().muted);
        painter.drawText(line, Qt::AlignVCenter, placesText(influence));
        painter.setPen(theme().text);
        const double low = std::floor(barLeft + (barWidth * influence.range.low)) + 0.5;
        const double high = std::floor(barLeft + (barWidth * influence.range.high)) + 0.5;
        painter.drawLines(QList<QLineF>{
            {low, middle, high, middle}, {low, middle - 3, low, middle + 3}, {high, middle - 3, high, middle + 3}});
        painter.drawText(line.adjusted(nameLeft, 0, 0, 0), Qt::AlignVCenter,
                         metrics.elidedText(textOf(influence.name), Qt::ElideMiddle, nameWidth));
        painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, roundedPercentText(influence.importance));
    }
}

} // namespace thresher::gui
