#pragma once

#include "gui/master/client/server_care.h"
#include "gui/window/session.h"

#include <QDialog>

#include <mutex>

class QDialogButtonBox;
class QLabel;
class QLineEdit;
class QProgressBar;
class QVBoxLayout;

namespace thresher::gui {

class NoticeBar;
class ServerForm;

/// Does something slow to a server, in the background, and shows its steps and its outcome. Closing it cancels that.
class ServerTaskDialog : public QDialog {
    Q_OBJECT

public:
    /// Gives the words for its outcome.
    using Task = std::function<QString(ServerCare&)>;

    ServerTaskDialog(Session& session, const QString& title, QWidget* parent);
    ~ServerTaskDialog() override;

    void perform(Task task);

Q_SIGNALS:
    void ended(bool hasSucceeded);

protected:
    [[nodiscard]] QVBoxLayout& body() const { return *m_body; }
    [[nodiscard]] QDialogButtonBox& buttons() const { return *m_buttons; }

private:
    /// Shared with the thread that does the task.
    struct Progress {
        std::mutex mutex;
        QString text;
        std::atomic<bool> isCanceled = false;
    };

    Session& m_session;
    std::shared_ptr<Progress> m_progress = std::make_shared<Progress>();
    QVBoxLayout* m_body;
    QLabel* m_status;
    NoticeBar* m_problem;
    QProgressBar* m_busy;
    QDialogButtonBox* m_buttons;
    QTimer m_timer;
};

class AddServerDialog : public ServerTaskDialog {
    Q_OBJECT

public:
    AddServerDialog(Session& session, QWidget* parent);

Q_SIGNALS:
    void added(const std::string& name);

private:
    void setInputsEnabled(bool isEnabled);
    void add();

    QLineEdit* m_host;
    ServerForm* m_form;
    QPushButton* m_addButton;
};

class ServerSettingsDialog : public QDialog {
    Q_OBJECT

public:
    ServerSettingsDialog(Session& session, const api::AgentView& agent, QWidget* parent);
};

} // namespace thresher::gui
