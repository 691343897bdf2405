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
    painter.setPen(theme().muted);
    const QFontMetrics metrics = fontMetrics();
    const double middle = height() / 2.0;
    int x = m_choice->isHidden() ? 0 : m_choice->geometry().right() + legendGap;
    const auto write = [&](const QString& text, int gap) {
        painter.drawText(QRect(x, 0, width(), height()), Qt::AlignVCenter, text);
        x += metrics.horizontalAdvance(text) + gap;
    };
    if (!m_legend.rampStart.isEmpty()) {
        const int ramp = std::min(rampWidth, width() - x - legendGap -
                                                 metrics.horizontalAdvance(m_legend.rampStart + m_legend.rampEnd));
        if (ramp < 16) {
            return;
        }
        write(m_legend.rampStart, legendGap / 2);
        for (int along = 0; along < ramp; ++along) {
            painter.fillRect(QRectF(x + along, std::round(middle - 4), 1, 8), colourOnRamp(along / (ramp - 1.0)));
        }
        x += ramp + (legendGap / 2);
        write(m_legend.rampEnd, legendGap);
    }
    for (const auto& [colour, name] : m_legend.entries) {
        if (x + swatchRoom + metrics.horizontalAdvance(name + "…") > width()) {
            write("…", 0);
            return;
        }
        paintPanel(painter, QRectF(x, middle - 4.5, 9, 9), colour, {}, 4.5);
        x += swatchRoom;
        write(name, legendGap);
    }
}

} // namespace thresher::gui
