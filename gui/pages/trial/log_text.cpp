#include "gui/pages/trial/log_text.h"

#include "gui/look/display.h"
#include "gui/look/widgets.h"

#include <QDateTime>
#include <QPainter>
#include <QScrollBar>
#include <QTextBlock>
#include <QToolTip>

#include <ranges>

namespace thresher::gui {
namespace {

struct LineTime : QTextBlockUserData {
    explicit LineTime(Millis time) : time(time) {}
    Millis time;
};

Millis timeOfLine(const QTextBlock& block) {
    const auto* data = static_cast<const LineTime*>(block.userData());
    return data != nullptr ? data->time : 0;
}

QList<QTextLayout::FormatRange> formatsOf(const LogLine& line, const QString& marked) {
    static constexpr std::array colours{&Theme::text,  &Theme::warning, &Theme::bad,
                                        &Theme::muted, &Theme::accent,  &Theme::bad};
    QList<QTextLayout::FormatRange> formats;
    if (line.kind != LogLine::Kind::Plain) {
        formats << QTextLayout::FormatRange{0, static_cast<int>(line.text.size()), {}};
        formats.back().format.setForeground(theme().*colours.at(static_cast<std::size_t>(line.kind)));
    }
    for (qsizetype at = 0; !marked.isEmpty() && (at = line.text.indexOf(marked, at, Qt::CaseInsensitive)) >= 0;
         at += marked.size()) {
        formats << QTextLayout::FormatRange{static_cast<int>(at), static_cast<int>(marked.size()), {}};
        formats.back().format.setBackground(blend(theme().surface, QColor(0xffc400), 0.4));
        formats.back().format.setForeground(theme().text);
    }
    return formats;
}

} // namespace

LogText::LogText() : m_margin(new QWidget(this)) {
    setUpTextView(*this, tr("Log"));
    setMaximumBlockCount(mostLines);
    setViewportMargins(fontMetrics().horizontalAdvance("00:00:00") + 12, 0, 0, 0);
    m_margin->installEventFilter(this);
    connect(this, &QPlainTextEdit::updateRequest, m_margin, [this] { m_margin->update(); });
}

void LogText::appendLines(std::span<const LogLine> lines, const QString& marked) {
    if (lines.empty()) {
        return;
    }
    removeLiveLines();
    QStringList texts;
    std::ranges::transform(lines, std::back_inserter(texts), &LogLine::text);
    appendPlainText(texts.join('\n'));
    QTextBlock block = document()->lastBlock();
    for (const LogLine& line : lines | std::views::reverse | std::views::take(blockCount())) {
        block.setUserData(new LineTime(line.time));
        if (const auto formats = formatsOf(line, marked); !formats.isEmpty()) {
            block.layout()->setFormats(formats);
            document()->markContentsDirty(block.position(), block.length());
        }
        block = block.previous();
    }
    appendLiveLines();
}

void LogText::replaceLines(std::span<const LogLine> lines, const QString& marked) {
    const int place = verticalScrollBar()->value();
    const bool isAtBottom = place == verticalScrollBar()->maximum();
    clear();
    m_liveLength = 0;
    appendLines(lines, marked);
    verticalScrollBar()->setValue(isAtBottom ? verticalScrollBar()->maximum() : place);
}

void LogText::setLiveLines(const QString& text) {
    if (std::exchange(m_liveLines, text) != text) {
        removeLiveLines();
        appendLiveLines();
    }
}

void LogText::removeLiveLines() {
    QTextCursor cursor(document());
    cursor.movePosition(QTextCursor::End);
    cursor.setPosition(std::max(0, cursor.position() - std::exchange(m_liveLength, 0)), QTextCursor::KeepAnchor);
    cursor.removeSelectedText();
}

void LogText::appendLiveLines() {
    if (!m_liveLines.isEmpty()) {
        appendPlainText(m_liveLines);
        m_liveLength = static_cast<int>(m_liveLines.size()) + 1;
    }
}

void LogText::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    m_margin->setGeometry(contentsRect().left(), viewport()->y(), viewportMargins().left(), viewport()->height());
}

bool LogText::eventFilter(QObject* watched, QEvent* event) {
    if (watched == m_margin && event->type() == QEvent::Paint) {
        paintTimes();
    } else if (watched == m_margin && event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const Millis time = timeOfLine(cursorForPosition({0, help->y()}).block());
        QToolTip::showText(help->globalPos(), time != 0 ? timeText(time) : QString(), m_margin);
        return true;
    }
    return QPlainTextEdit::eventFilter(watched, event);
}

void LogText::paintTimes() {
    QPainter painter(m_margin);
    painter.setFont(font());
    painter.setPen(theme().muted);
    Millis above = 0;
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF area = blockBoundingGeometry(block).translated(contentOffset());
        if (area.top() > m_margin->height()) {
            break;
        }
        // Once for each second, so that pauses stand out.
        if (const Millis time = timeOfLine(block); time != 0 && std::exchange(above, time) / 1000 != time / 1000) {
            painter.drawText(QRectF(0, area.top(), m_margin->width() - 4, area.height()), Qt::AlignRight,
                             QDateTime::fromMSecsSinceEpoch(time).toString("HH:mm:ss"));
        }
    }
}

} // namespace thresher::gui
