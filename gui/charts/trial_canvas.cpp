#include "gui/charts/trial_canvas.h"

#include "gui/look/display.h"
#include "gui/look/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace thresher::gui {

TrialCanvas::TrialCanvas(Leaderboard& board, const QString& name) : m_board(board) {
    setAccessibleName(name);
    setAttribute(Qt::WA_OpaquePaintEvent);
    m_rest.setSingleShot(true);
    connect(&m_rest, &QTimer::timeout, this, qOverload<>(&QWidget::update));
    connect(&board, &Leaderboard::selectionChanged, this, qOverload<>(&QWidget::update));
    connect(&board, &Leaderboard::setUpChanged, this, qOverload<>(&QWidget::update));
    connect(&board, &Leaderboard::changed, this, [this] {
        m_isStale = true;
        if (!m_rest.isActive()) {
            m_rest.start(200);
        }
    });
}

bool TrialCanvas::event(QEvent* event) {
    m_isStale = m_isStale || event->type() == QEvent::Resize;
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const TrialModel& trials = m_board.trials();
    QStringList lines;
    if (const int row = trials.rowOf(trialAt(help->pos()).value_or(TrialId{})); row >= 0) {
        const TrialModel::Row& one = trials.rows()[row];
        const auto text = [&](ColumnKind kind) { return cellText({kind}, trials.value(one, {kind})); };
        lines << m_board.nameOf(one.trial.id) + " · " + text(ColumnKind::State) << text(ColumnKind::Reason);
        if (one.trial.metric()) {
            lines << trials.titleOf({ColumnKind::Result}) + " = " + text(ColumnKind::Result);
        }
        lines << m_board.detailsOf(one.trial.id);
    }
    lines.removeAll(QString());
    QToolTip::showText(help->globalPos(), asToolTip(lines.join('\n')), this);
    return true;
}

void TrialCanvas::paintEvent(QPaintEvent* /*event*/) {
    if (std::exchange(m_isStale, false)) {
        arrange();
    }
    QPainter painter(this);
    painter.fillRect(rect(), theme().surface);
    painter.setRenderHint(QPainter::Antialiasing);
    paint(painter);
}

void TrialCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        m_board.pick(trialAt(event->position()), event->modifiers());
    }
}

void TrialCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const auto trial = trialAt(event->position())) {
        Q_EMIT activated(*trial);
    }
}

} // namespace thresher::gui
