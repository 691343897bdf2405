#pragma once

#include "gui/window/session.h"

#include <QDialog>

class QLabel;
class QPlainTextEdit;

namespace thresher::gui {

/// Checks a config and its code, shows what the search will do, and starts it.
class StartDialog : public QDialog {
    Q_OBJECT

public:
    StartDialog(Session& session, fs::path configFile, QWidget* parent);

Q_SIGNALS:
    void started(const thresher::api::ExperimentView& experiment);

private:
    void check();
    void start();
    void showProblem(const Message& problem);
    void setBusy(const QString& status);

    Session& m_session;
    fs::path m_file;
    QLabel* m_status;
    QPlainTextEdit* m_details;
    QPushButton* m_checkButton = nullptr;
    QPushButton* m_startButton = nullptr;
};

} // namespace thresher::gui
