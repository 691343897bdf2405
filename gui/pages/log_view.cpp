#include "gui/pages/log_view.h"

#include "gui/models/display.h"

#include <QFontDatabase>
#include <QRegularExpression>

namespace thresher::gui {
namespace {

/// Without terminal codes, and without its last newline.
QString logText(std::string_view lines) {
    static const QRegularExpression terminalCodes(R"(\x1b\[[0-9;?]*[A-Za-z])");
    return textOf(std::string(lines.substr(0, lines.size() - 1))).remove(terminalCodes);
}

} // namespace

LogView::LogView(Session& session) : m_session(session) {
    setAccessibleName(tr("Log"));
    setReadOnly(true);
    setFrameShape(QFrame::NoFrame);
    setMaximumBlockCount(20'000);
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    setPlaceholderText(tr("Select a trial that has started, to see its log."));
    // Files that are dropped here are for the window.
    setAcceptDrops(false);
}

void LogView::setTrial(std::optional<TrialId> trial) {
    if (std::exchange(m_trial, trial) != trial) {
        clear();
        m_lastChunk = m_liveLength = 0;
        m_liveLines.clear();
        refresh();
    }
}

void LogView::setLiveLines(std::string_view lines) {
    if (const QString text = logText(lines); std::exchange(m_liveLines, text) != text) {
        removeLiveLines();
        appendLiveLines();
    }
}

void LogView::refresh() {
    m_isStale = true;
    if (!m_trial || m_isFetching || !isVisible()) {
        return;
    }
    m_isStale = false;
    m_isFetching = true;
    const api::GetLogs request{*m_trial, m_lastChunk, true};
    m_session.request(
        request, this,
        [this, request](const api::LogPage& page) {
            m_isFetching = false;
            if (request.trial == m_trial && request.after == m_lastChunk) {
                append(page);
            }
            if (m_isStale) {
                refresh();
            }
        },
        [this](const Message& /*error*/) { m_isFetching = false; });
}

void LogView::showEvent(QShowEvent* event) {
    QPlainTextEdit::showEvent(event);
    refresh();
}

void LogView::append(const api::LogPage& page) {
    if (page.chunks.empty()) {
        return;
    }
    removeLiveLines();
    if (page.isPartial) {
        appendPlainText(tr("[Lines are left out here. `thresher trial logs %1` prints them all.]")
                            .arg(numberOf(m_trial.value_or(TrialId{}))));
    }
    std::string text;
    for (const LogChunk& chunk : page.chunks) {
        text += chunk.text(translate);
    }
    appendPlainText(logText(text));
    appendLiveLines();
    m_lastChunk = page.chunks.back().id;
}

void LogView::removeLiveLines() {
    QTextCursor cursor(document());
    cursor.movePosition(QTextCursor::End);
    cursor.setPosition(std::max(0, cursor.position() - std::exchange(m_liveLength, 0)), QTextCursor::KeepAnchor);
    cursor.removeSelectedText();
}

void LogView::appendLiveLines() {
    if (!m_liveLines.isEmpty()) {
        appendPlainText(m_liveLines);
        m_liveLength = static_cast<int>(m_liveLines.size()) + 1;
    }
}

} // namespace thresher::gui
