#pragma once

#include "gui/pages/trial/log_lines.h"
#include "gui/session/refresher.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QLineEdit;

namespace thresher::gui {

class LogText;
class Placeholder;

/// The end of a trial's log. A search goes through all of the log, and shows the lines that match.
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
    void add(NewLogLines found);
    void showAllLines();

    LogText* m_text;
    QLineEdit* m_search;
    QLabel* m_count;
    QCheckBox* m_folds;
    Placeholder* m_placeholder;
    Refresher* m_refresher;
    TrialId m_trial{};
    std::vector<LogLine> m_lines;
    std::int64_t m_lastChunk = 0;
    QString m_searched;
    std::int64_t m_matches = 0;
    QString m_liveLines;
};

} // namespace thresher::gui
