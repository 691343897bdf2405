#pragma once

#include "gui/client/test_run.h"
#include "gui/session/session.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QScrollArea;
class QTabWidget;
class QVBoxLayout;

namespace thresher::gui {

class ObjectivePicker;
class Placeholder;

/// Runs a config's test, and shows its steps, what it found, what was read from the script's lines, and the trial's
/// log. Destroying the pane cancels the test.
class TestPane : public QWidget {
    Q_OBJECT

public:
    explicit TestPane(Session& session);
    ~TestPane() override;

    /// `prepare` is called on another thread.
    void run(std::function<api::Submit()> prepare);
    /// As the config has it now.
    void setObjective(const QString& name, bool smallerIsBetter);
    /// The config is no longer the one that was tested.
    void setOutdated(bool isOutdated);
    [[nodiscard]] bool isRunning() const { return m_progress != nullptr; }

Q_SIGNALS:
    /// With the answers that the test has found for a draft's open lines.
    void ended(const thresher::DraftAnswers& answers);
    void objectivePicked(const QString& name, bool smallerIsBetter);
    /// As `key=value`.
    void answered(const thresher::RunQuestion& question, const std::string& assignment);

private:
    void finish(const TestReport& report);
    void showReadings(const TestReport& report);
    void addQuestion(const RunQuestion& question);

    Session& m_session;
    std::shared_ptr<SharedProgress> m_progress;
    QTimer m_timer;
    QWidget* m_results;
    QLabel* m_outdated;
    QLabel* m_verdict;
    ObjectivePicker* m_objective;
    QVBoxLayout* m_findings;
    QScrollArea* m_readings;
    QPlainTextEdit* m_log;
    QTabWidget* m_evidence;
    Placeholder* m_placeholder;
};

} // namespace thresher::gui
