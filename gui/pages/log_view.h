#pragma once

#include "gui/window/session.h"

#include <QPlainTextEdit>

namespace thresher::gui {

/// The end of a trial's log. It follows new lines only while the reader is at the bottom.
class LogView : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit LogView(Session& session);

    void setTrial(std::optional<TrialId> trial);
    /// Shown below the log, in place of those before.
    void setLiveLines(std::string_view lines);
    /// Fetches what is new, if the view is on screen.
    void refresh();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void append(const api::LogPage& page);
    void removeLiveLines();
    void appendLiveLines();

    Session& m_session;
    std::optional<TrialId> m_trial;
    std::int64_t m_lastChunk = 0;
    QString m_liveLines;
    /// The characters at the end that they take.
    int m_liveLength = 0;
    bool m_isFetching = false;
    bool m_isStale = false;
};

} // namespace thresher::gui
