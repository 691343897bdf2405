#include "gui/pages/trial/log_view.h"

#include "gui/look/display.h"
#include "gui/look/placeholder.h"

#include <QLineEdit>
#include <QPlainTextEdit>

namespace thresher::gui {
namespace {

/// More at once would hold up the window.
constexpr qsizetype mostNewLines = 2000;
constexpr qsizetype longestLine = 2000;

struct NewLines {
    QStringList lines;
    bool areSomeLeftOut = false;
    std::int64_t lastChunk = 0;
    std::int64_t count = 0;
};

NewLines readLog(Client& client, TrialId trial, std::int64_t after, const QString& search) {
    NewLines found{.lastChunk = after};
    for (bool hasMore = true; hasMore;) {
        const api::LogPage page = client.call(api::GetLogs{trial, found.lastChunk, search.isEmpty()});
        for (const LogChunk& chunk : page.chunks) {
            for (const QString& line : logText(chunk.text(translate)).split('\n')) {
                if (const auto match = line.indexOf(search, 0, Qt::CaseInsensitive); match >= 0) {
                    const auto from = match < longestLine / 2 ? 0 : match - (longestLine / 2);
                    found.lines << (line.size() > longestLine ? line.mid(from, longestLine) + " […]" : line);
                    ++found.count;
                }
            }
            found.lastChunk = chunk.id;
        }
        found.lines = found.lines.last(std::min(found.lines.size(), mostNewLines));
        found.areSomeLeftOut = found.count > found.lines.size() || (page.isPartial && search.isEmpty());
        hasMore = page.isPartial && !search.isEmpty();
    }
    return found;
}

} // namespace

LogView::LogView(Session& session)
    : m_text(makeTextView(tr("Log"))), m_search(makeSearchField(tr("Search the log"), tr("Search the whole log"))),
      m_count(makeTag(TextRole::Caption)), m_placeholder(new Placeholder(m_text)),
      m_refresher(new Refresher(session, this, 150, [this] { load(); })) {
    m_text->setMaximumBlockCount(20'000);
    layOutTab(this, {row({{m_search, 1}, m_count}), {m_text, 1}});
    showFailuresIn(m_placeholder, m_refresher);
    auto* typing = new QTimer(this);
    typing->setSingleShot(true);
    connect(m_search, &QLineEdit::textChanged, this, [typing] { typing->start(250); });
    connect(typing, &QTimer::timeout, this, &LogView::startOver);
}

void LogView::setTrial(const api::TrialView& trial) {
    if (std::exchange(m_trial, trial.id) != trial.id) {
        startOver();
    }
    if (const QString live = logText(trial.liveLines.view()); std::exchange(m_liveLines, live) != live) {
        removeLiveLines();
        appendLiveLines();
    }
    m_refresher->markStale();
}

QString LogView::text() const {
    return m_text->toPlainText();
}

void LogView::startOver() {
    m_text->clear();
    m_lastChunk = m_matches = m_liveLength = 0;
    m_searched = m_search->text();
    m_placeholder->showLoading();
    m_refresher->restart();
}

void LogView::load() {
    const auto read = [trial = m_trial, after = m_lastChunk, search = m_searched](Client& client) {
        return readLog(client, trial, after, search);
    };
    m_refresher->fetch(read, [this](const NewLines& found) {
        m_lastChunk = found.lastChunk;
        m_matches += found.count;
        m_count->setText(m_searched.isEmpty() ? QString() : tr("Lines that match: %1").arg(valueText(m_matches)));
        if (!found.lines.isEmpty()) {
            removeLiveLines();
            if (found.areSomeLeftOut) {
                m_text->appendPlainText(
                    tr("[Lines are left out here. `thresher trial logs %1` prints them all.]").arg(numberOf(m_trial)));
            }
            m_text->appendPlainText(found.lines.join('\n'));
            appendLiveLines();
        }
        if (m_matches > 0) {
            m_placeholder->hide();
        } else {
            m_placeholder->showMessage("file",
                                       m_searched.isEmpty() ? tr("It has not started yet") : tr("No line matches"));
        }
    });
}

void LogView::removeLiveLines() {
    QTextCursor cursor(m_text->document());
    cursor.movePosition(QTextCursor::End);
    cursor.setPosition(std::max(0, cursor.position() - std::exchange(m_liveLength, 0)), QTextCursor::KeepAnchor);
    cursor.removeSelectedText();
}

void LogView::appendLiveLines() {
    if (!m_liveLines.isEmpty() && m_searched.isEmpty()) {
        m_text->appendPlainText(m_liveLines);
        m_liveLength = static_cast<int>(m_liveLines.size()) + 1;
    }
}

} // namespace thresher::gui
