#include "gui/pages/log_view.h"

#include "gui/models/display.h"

#include <QFontDatabase>
#include <QRegularExpression>

namespace thresher::gui {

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
        m_lastChunk = 0;
        refresh();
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
    static const QRegularExpression terminalCodes(R"(\x1b\[[0-9;?]*[A-Za-z])");
    if (page.chunks.empty()) {
        return;
    }
    if (page.isPartial) {
        appendPlainText(tr("[Lines are left out here. `thresher trial logs %1` prints them all.]")
                            .arg(numberOf(m_trial.value_or(TrialId{}))));
    }
    std::string text;
    for (const LogChunk& chunk : page.chunks) {
        text += chunk.text(translate);
    }
    text.pop_back();
    appendPlainText(textOf(text).remove(terminalCodes));
    m_lastChunk = page.chunks.back().id;
}

} // namespace thresher::gui
