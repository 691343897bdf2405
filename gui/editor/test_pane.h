#pragma once

#include "gui/master/client/test_run.h"
#include "gui/window/session.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QVBoxLayout;

namespace thresher::gui {

class Placeholder;

/// Runs a config's test, and shows its steps, what it found, and the trial's log. Its end cancels the test.
class TestPane : public QWidget {
    Q_OBJECT

public:
    explicit TestPane(Session& session);
    ~TestPane() override;

    /// `prepare` is called on another thread.
    void run(std::function<api::Submit()> prepare, const QString& objective);
    /// The config is no longer the one that was tested.
    void setOutdated(bool isOutdated);
    [[nodiscard]] bool isRunning() const { return m_progress != nullptr; }

Q_SIGNALS:
    void ended();
    void objectivePicked(const QString& name, bool smallerIsBetter);

private:
    void finish(const TestReport& report);
    QWidget* makeObjectivePicker(const std::vector<SeriesName>& metrics);

    Session& m_session;
    QString m_objective;
    std::shared_ptr<SharedProgress> m_progress;
    QTimer m_timer;
    QWidget* m_results;
    QLabel* m_outdated;
    QVBoxLayout* m_findings;
    QPlainTextEdit* m_log;
    Placeholder* m_placeholder;
};

} // namespace thresher::gui
