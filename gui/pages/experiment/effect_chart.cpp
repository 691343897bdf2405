#include "gui/pages/experiment/effect_chart.h"

#include "gui/look/display.h"
#include "gui/look/theme.h"
#include "gui/pages/experiment/importance_chart.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <ranges>

namespace thresher::gui {
namespace {

/// The marks of a range are arbitrary numbers, whose further digits mean nothing.
QString roughText(const Influence& influence, const Json& value) {
    if (!influence.isCategory && value.is_number_float()) {
        const bool isNarrow = influence.tried.back() - influence.tried.front() < std::abs(value.get<double>()) / 2;
        return valueText(QString::number(value.get<double>(), 'g', isNarrow ? 4 : 2).toDouble());
    }
    return valueText(value).simplified();
}

} // namespace

EffectChart::EffectChart() {
    setFont(fontFor(TextRole::Caption));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void EffectChart::setInfluence(Influence influence, Extent chances) {
    m_influence = std::move(influence);
    m_chances = chances;
    m_axis = {.kind = m_influence.marginal.front().value.is_number_integer() ? Axis::Kind::Whole : Axis::Kind::Number,
              .isLog = m_influence.isLog};
    const int rows = m_influence.isCategory ? static_cast<int>(m_influence.marginal.size()) : 0;
    setMinimumHeight(fontMetrics().height() * (std::max(6, rows) + 3));
    setAccessibleName(tr("Effect of %1").arg(textOf(m_influence.name)));
    setAccessibleDescription(finding());
    update();
}

QPointF EffectChart::Frame::at(double position, double chance) const {
    const double first = along.shareOf(position);
    const double second = chances.shareOf(chance);
    return area.topLeft() + (hasRows ? QPointF(second * area.width(), first * area.height())
                                     : QPointF(first * area.width(), (1 - second) * area.height()));
}

EffectChart::Frame EffectChart::frame() const {
    const QFontMetrics metrics = fontMetrics();
    const std::size_t count = m_influence.marginal.size();
    Frame frame{.area = QRectF(rect()).adjusted(metrics.horizontalAdvance(percentText(1)) + 2, 1.8 * metrics.height(),
                                                -8, -metrics.height() - 4),
                .along = Extent{positionOf(0), positionOf(count - 1)}.padded(0.03),
                .chances = m_chances};
    if (m_influence.isCategory) {
        int widest = 0;
        for (const Influence::Mark& mark : m_influence.marginal) {
            widest = std::max(widest, metrics.horizontalAdvance(roughText(m_influence, mark.value)) + 8);
        }
        frame.along = {-0.5, static_cast<double>(count) - 0.5};
        frame.hasRows = widest > frame.area.width() / static_cast<double>(count);
        if (frame.hasRows) {
            frame.area.setLeft(std::min(widest, width() / 2));
        }
    }
    return frame;
}

double EffectChart::positionOf(std::size_t mark) const {
    return m_influence.isCategory ? static_cast<double>(mark)
                                  : m_axis.place(m_influence.marginal[mark].value.get<double>());
}

QString EffectChart::finding() const {
    if (!m_influence.hasClearEffect()) {
        return tr("no clear effect alone");
    }
    const auto [from, to] = m_influence.goodValues();
    return from == to ? tr("likely best: %1").arg(roughText(m_influence, from))
                      : tr("good from %1 to %2").arg(roughText(m_influence, from), roughText(m_influence, to));
}

bool EffectChart::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip || m_influence.marginal.empty()) {
        return QWidget::event(event);
    }
    const auto& help = *static_cast<QHelpEvent*>(event); // NOLINT(cppcoreguidelines-pro-type-static-cast-downcast)
    const Frame shown = frame();
    const std::size_t nearest =
        std::ranges::min(std::views::iota(std::size_t{0}, m_influence.marginal.size()), {}, [&](std::size_t mark) {
            const QPointF offset = shown.at(positionOf(mark), 0.5) - help.pos();
            return std::abs(shown.hasRows ? offset.y() : offset.x());
        });
    const auto& [value, beats, range] = m_influence.marginal[nearest];
    QToolTip::showText(
        help.globalPos(),
        asToolTip(tr("With %1 = %2, a trial beats a random one %3 of the time, likely between %4 and %5.")
                      .arg(textOf(m_influence.name), roughText(m_influence, value), roundedPercentText(beats),
                           roundedPercentText(range.low), roundedPercentText(range.high))),
        this);
    return true;
}

void EffectChart::paintEvent(QPaintEvent* /*event*/) {
    if (m_influence.marginal.empty()) {
        return;
    }
    QPainter painter(this);
    const Frame shown = frame();
    paintChances(painter, shown);
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_influence.isCategory) {
        paintCategories(painter, shown);
    } else {
        paintCurve(painter, shown);
    }
    QFont bold = fontFor(TextRole::Body);
    bold.setBold(true);
    const QFontMetrics boldMetrics(bold);
    const QString name = boldMetrics.elidedText(textOf(m_influence.name), Qt::ElideMiddle, width() * 3 / 5);
    const int after = boldMetrics.horizontalAdvance(name) + 8;
    painter.setPen(theme().muted);
    painter.drawText(after, boldMetrics.ascent(), fontMetrics().elidedText(finding(), Qt::ElideRight, width() - after));
    painter.setPen(theme().text);
    painter.setFont(bold);
    painter.drawText(0, boldMetrics.ascent(), name);
}

void EffectChart::paintChances(QPainter& painter, const Frame& frame) const {
    const double line = fontMetrics().height();
    const double step = m_chances.span() > 0.55 ? 0.25 : 0.1;
    for (int tick = -2; tick <= 2; ++tick) {
        const double chance = 0.5 + (tick * step);
        if (!m_chances.contains(chance)) {
            continue;
        }
        const QLineF rule(frame.at(frame.along.low, chance), frame.at(frame.along.high, chance));
        painter.setPen(tick == 0 ? QPen(theme().muted, 1, Qt::DashLine) : QPen(theme().line));
        painter.drawLine(rule.toLine());
        painter.setPen(theme().muted);
        if (!frame.hasRows) {
            painter.drawText(QRectF(0, rule.y1() - (line / 2), frame.area.left() - 5, line), Qt::AlignRight,
                             roundedPercentText(chance));
        } else if (std::abs(tick) < 2) {
            painter.drawText(QRectF(rule.x2() - 30, rule.y2() + 3, 60, line), Qt::AlignHCenter,
                             roundedPercentText(chance));
        }
    }
    painter.setPen(theme().line);
    painter.drawLine(QLineF(frame.area.bottomLeft(), frame.area.bottomRight()).toLine());
}

void EffectChart::paintCurve(QPainter& painter, const Frame& frame) const {
    QPolygonF curve;
    QPolygonF band;
    for (std::size_t mark = 0; mark < m_influence.marginal.size(); ++mark) {
        const auto& [value, beats, range] = m_influence.marginal[mark];
        curve << frame.at(positionOf(mark), beats);
        band.append(frame.at(positionOf(mark), range.low));
        band.prepend(frame.at(positionOf(mark), range.high));
    }
    QColor faint = theme().accent;
    faint.setAlphaF(0.18F);
    painter.setPen(Qt::NoPen);
    painter.setBrush(faint);
    painter.drawPolygon(band);
    painter.setPen(QPen(theme().accent, 2));
    painter.drawPolyline(curve);
    painter.setPen(QPen(theme().muted, 0.7));
    for (const double tried : m_influence.tried) {
        const QPointF foot = frame.at(m_axis.place(tried), m_chances.low);
        painter.drawLine(foot, foot - QPointF(0, 4));
    }
    painter.setPen(theme().muted);
    double free = 0;
    for (const Tick& tick : m_axis.ticks(frame.along, frame.area.width() / (fontMetrics().averageCharWidth() * 7))) {
        const double wide = fontMetrics().horizontalAdvance(tick.label);
        const double left = std::min(frame.at(tick.position, 0.5).x() - (wide / 2), width() - wide);
        if (left >= free) {
            painter.drawText(QPointF(left, frame.area.bottom() + fontMetrics().ascent() + 3), tick.label);
            free = left + wide + 8;
        }
    }
}

void EffectChart::paintCategories(QPainter& painter, const Frame& frame) const {
    const double line = fontMetrics().height();
    for (std::size_t mark = 0; mark < m_influence.marginal.size(); ++mark) {
        const auto& [value, beats, range] = m_influence.marginal[mark];
        const QPointF dot = frame.at(positionOf(mark), beats);
        QColor faint = theme().accent;
        faint.setAlphaF(0.25F);
        painter.setPen(QPen(faint, 10, Qt::SolidLine, Qt::FlatCap));
        painter.drawLine(frame.at(positionOf(mark), range.low), frame.at(positionOf(mark), range.high));
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme().accent);
        painter.drawEllipse(dot, 4, 4);
        painter.setPen(theme().muted);
        const QString name = roughText(m_influence, value);
        if (frame.hasRows) {
            const QRectF room(0, dot.y() - (line / 2), frame.area.left() - 6, line);
            painter.drawText(room, Qt::AlignRight,
                             fontMetrics().elidedText(name, Qt::ElideMiddle, qRound(room.width())));
        } else {
            painter.drawText(QRectF(dot.x() - width(), frame.area.bottom() + 3, 2 * width(), line), Qt::AlignHCenter,
                             name);
        }
    }
}

} // namespace thresher::gui
