#include "gui/pages/trial/log_view.h"

#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/pages/trial/log_text.h"

#include <QCheckBox>
#include <QLineEdit>

namespace thresher::gui {

LogView::LogView(Session& session)
    : m_text(new LogText), m_search(makeSearchField(tr("Search the log"), tr("Search the whole log"))),
      m_count(makeTag(TextRole::Caption)), m_folds(new QCheckBox(tr("Fold repeated restarts"))),
      m_placeholder(new Placeholder(m_text)), m_refresher(new Refresher(session, this, 150, [this] { load(); })) {
    layOutTab(this, {row({{m_search, 1}, m_count, m_folds}), {m_text, 1}});
    m_folds->setChecked(true);
    m_folds->hide();
    showFailuresIn(m_placeholder, m_refresher);
    auto* typing = new QTimer(this);
    typing->setSingleShot(true);
    connect(m_search, &QLineEdit::textChanged, this, [typing] { typing->start(250); });
    connect(typing, &QTimer::timeout, this, &LogView::startOver);
    connect(m_folds, &QCheckBox::toggled, this, &LogView::showAllLines);
    onThemeChange(this, [this] { showAllLines(); });
}

void LogView::setTrial(const api::TrialView& trial) {
    m_liveLines = logText(trial.liveLines.view());
    if (std::exchange(m_trial, trial.id) != trial.id) {
        startOver();
    }
    m_text->setLiveLines(m_searched.isEmpty() ? m_liveLines : QString());
    m_refresher->markStale();
}

QString LogView::text() const {
    return m_text->toPlainText();
}

void LogView::startOver() {
    m_lines.clear();
    m_lastChunk = m_matches = 0;
    m_searched = m_search->text();
    m_text->setLiveLines(m_searched.isEmpty() ? m_liveLines : QString());
    showAllLines();
    m_placeholder->showLoading();
    m_refresher->restart();
}

void LogView::load() {
    const auto read = [trial = m_trial, after = m_lastChunk, search = m_searched](Client& client) {
        return readLog(client, trial, after, search);
    };
    m_refresher->fetch(read, std::bind_front(&LogView::add, this));
}

void LogView::add(NewLogLines found) {
    m_lastChunk = found.lastChunk;
    m_matches += found.count;
    m_count->setText(m_searched.isEmpty() ? QString() : tr("Lines that match: %1").arg(valueText(m_matches)));
    if (found.areSomeLeftOut) {
        found.lines.insert(
            found.lines.begin(),
            {tr("[Lines are left out here. `thresher trial logs %1` prints them all.]").arg(numberOf(m_trial)), 0,
             LogLine::Kind::Note});
    }
    m_lines.insert(m_lines.end(), found.lines.begin(), found.lines.end());
    m_lines.erase(m_lines.begin(), m_lines.end() - std::min<std::int64_t>(std::ssize(m_lines), LogText::mostLines));
    if (std::ranges::count(found.lines, LogLine::Kind::RunFailure, &LogLine::kind) > 0) {
        showAllLines();
    } else {
        m_text->appendLines(found.lines, m_searched);
    }
    if (m_matches > 0) {
        m_placeholder->hide();
    } else {
        m_placeholder->showMessage("file", m_searched.isEmpty() ? tr("It has not started yet") : tr("No line matches"));
    }
}

void LogView::showAllLines() {
    const std::vector<LogLine> folded = m_searched.isEmpty() ? withRestartsFolded(m_lines) : m_lines;
    m_folds->setVisible(folded.size() < m_lines.size());
    m_text->replaceLines(m_folds->isChecked() ? folded : m_lines, m_searched);
}

} // namespace thresher::gui
