#pragma once

#include "gui/session/session.h"

#include <QDialog>
#include <QProcess>
#include <QUrl>

class QLabel;
class QTemporaryDir;

namespace thresher::gui {

class NoticeBar;

/// Runs the user's TensorBoard on some trials for as long as it exists, which closing it does not end.
class TensorBoardDialog : public QDialog {
    Q_OBJECT

public:
    /// `listTrials` is called on another thread.
    TensorBoardDialog(Session& session, const std::function<std::vector<api::TrialView>(Client&)>& listTrials,
                      QWidget* parent);
    ~TensorBoardDialog() override;

private:
    void start(int trials);
    void readOutput(int trials);
    void openBrowser();
    void showProblem(const QString& text);

    /// Shared with the job that writes the event files.
    std::shared_ptr<QTemporaryDir> m_folder;
    std::shared_ptr<SharedProgress> m_progress = std::make_shared<SharedProgress>();
    QProcess m_process;
    /// Its end.
    QString m_output;
    QUrl m_address;
    QLabel* m_status;
    NoticeBar* m_problem;
    QPushButton* m_open;
    QPushButton* m_stop;
};

} // namespace thresher::gui
