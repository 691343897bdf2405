#pragma once

#include "gui/session/refresher.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace thresher::gui {

class Placeholder;

/// The end of a trial's log, which follows new lines only while the reader is at the bottom. A search goes through all
/// of the log, and shows the lines that match.
class LogView : public QWidget {
    Q_OBJECT

public:
    explicit LogView(Session& session);

    /// Call with each change of the trial, too.
    void setTrial(const api::TrialView& trial);
    [[nodiscard]] QString text() const;

private:
    void startOver();
    void load();
    void removeLiveLines();
    void appendLiveLines();

    QPlainTextEdit* m_text;
    QLineEdit* m_search;
    QLabel* m_count;
    Placeholder* m_placeholder;
    Refresher* m_refresher;
    TrialId m_trial{};
    std::int64_t m_lastChunk = 0;
    QString m_searched;
    std::int64_t m_matches = 0;
    QString m_liveLines;
    /// How many characters at the end of the text are live lines.
    int m_liveLength = 0;
};

} // namespace thresher::gui
