#include "gui/charts/colour_legend.h"

#include "gui/look/column_chooser.h"
#include "gui/look/display.h"
#include "gui/look/flat_style.h"
#include "gui/look/trial_colours.h"
#include "gui/look/widgets.h"

#include <QEvent>
#include <QPainter>

namespace thresher::gui {
namespace {

constexpr int rampWidth = 72;
constexpr int legendGap = 12;
constexpr int swatchRoom = 13;

} // namespace

void paintColourLegend(QPainter& painter, const QRectF& area, const ColourScale::Legend& legend, bool hasTitle,
                       const QColor& ink) {
    const QFontMetricsF metrics(painter.font());
    const double middle = std::round(area.center().y());
    double x = area.left();
    painter.setPen(ink);
    const auto write = [&](const QString& text, double gap) {
        painter.drawText(QRectF(x, area.top(), area.width(), area.height()), Qt::AlignVCenter, text);
        x += std::ceil(metrics.horizontalAdvance(text) + gap);
    };
    if (hasTitle && (!legend.rampStart.isEmpty() || !legend.entries.empty())) {
        write(legend.title + ":", legendGap);
    }
    if (!legend.rampStart.isEmpty()) {
        const double room = area.right() - x - legendGap - metrics.horizontalAdvance(legend.rampStart + legend.rampEnd);
        const int ramp = std::min(rampWidth, static_cast<int>(room));
        if (ramp < 16) {
            return;
        }
        write(legend.rampStart, legendGap / 2.0);
        for (int along = 0; along < ramp; ++along) {
            // Each reaches to the end, so that a file shows no seams.
            painter.fillRect(QRectF(x + along, middle - 4, ramp - along, 8), colourOnRamp(along / (ramp - 1.0)));
        }
        x += ramp + (legendGap / 2.0);
        write(legend.rampEnd, legendGap);
    }
    for (const auto& [colour, name] : legend.entries) {
        if (x + swatchRoom + metrics.horizontalAdvance(name + "…") > area.right()) {
            write("…", 0);
            return;
        }
        paintPanel(painter, QRectF(x, middle - 4.5, 9, 9), colour, {}, 4.5);
        x += swatchRoom;
        write(name, legendGap);
    }
}

ColourLegend::ColourLegend(Leaderboard& board)
    : m_board(board), m_choice(new ColumnBox(tr("Colour"), board.trials().titles(), tr("Colour by %1"))) {
    setLayout(row({m_choice, {}}));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    m_rest.setSingleShot(true);
    connect(&m_rest, &QTimer::timeout, this, &ColourLegend::follow);
    connect(m_choice, &ColumnBox::picked, &board, &Leaderboard::colourBy);
    connect(&board, &Leaderboard::setUpChanged, this, [this] { m_rest.start(0); });
    connect(&board, &Leaderboard::changed, this, [this] {
        if (!m_rest.isActive()) {
            m_rest.start(250);
        }
    });
}

QSize ColourLegend::sizeHint() const {
    const QFontMetrics metrics = fontMetrics();
    int width = m_choice->isHidden() ? 0 : std::min(m_choice->sizeHint().width(), m_choice->maximumWidth());
    if (!m_legend.rampStart.isEmpty()) {
        width += metrics.horizontalAdvance(m_legend.rampStart + m_legend.rampEnd) + rampWidth + (2 * legendGap);
    }
    for (const auto& [colour, name] : m_legend.entries) {
        width += metrics.horizontalAdvance(name) + swatchRoom + legendGap;
    }
    return {std::min(width + (2 * legendGap), 760), m_choice->sizeHint().height()};
}

bool ColourLegend::event(QEvent* event) {
    if (event->type() == QEvent::Show) {
        follow();
    }
    return QWidget::event(event);
}

void ColourLegend::follow() {
    if (!isVisible()) {
        return;
    }
    std::vector<api::TrialColumn> likely{{ColumnKind::Result}, {ColumnKind::Id}};
    std::ranges::copy(m_board.trials().searched(), std::back_inserter(likely));
    m_choice->setColumns(std::move(likely), m_board.colouredBy());
    m_choice->setVisible(!m_board.grouping());
    m_legend = m_board.colours().legend();
    QStringList lines;
    if (!m_legend.rampStart.isEmpty()) {
        lines << asToolTip(tr("By rank, from %1 to %2").arg(m_legend.rampStart, m_legend.rampEnd));
    }
    for (const auto& [colour, name] : m_legend.entries) {
        lines << "<div><font color='" + colour.name() + "'>●</font> " + name.toHtmlEscaped() + "</div>";
    }
    setToolTip(lines.join(QString()));
    updateGeometry();
    update();
}

void ColourLegend::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintColourLegend(painter,
                      rect().adjusted(m_choice->isHidden() ? 0 : m_choice->geometry().right() + legendGap, 0, 0, 0),
                      m_legend, false, theme().muted);
}

} // namespace thresher::gui
