#pragma once

#include "gui/client/server_care.h"
#include "gui/session/session.h"

#include <QDialog>

class QDialogButtonBox;
class QLabel;
class QProgressBar;
class QScrollArea;
class QVBoxLayout;

namespace thresher::gui {

class NoticeBar;

/// Does something slow to a server, in the background, and shows its steps and its outcome. Closing it cancels that.
class ServerTaskDialog : public QDialog {
    Q_OBJECT

public:
    struct Outcome {
        QString summary;
        std::vector<Finding> findings;
    };
    using Task = std::function<Outcome(ServerCare&)>;

    /// `lines` is its height, in lines of text.
    ServerTaskDialog(Session& session, const QString& title, int lines, QWidget* parent);
    ~ServerTaskDialog() override;

    void perform(Task task);

Q_SIGNALS:
    void ended(bool hasSucceeded);

protected:
    [[nodiscard]] QVBoxLayout& body() const { return *m_body; }
    [[nodiscard]] QDialogButtonBox& buttons() const { return *m_buttons; }
    void hideProblem();

private:
    void finish(const Outcome& outcome, const Message& error);

    Session& m_session;
    std::shared_ptr<SharedProgress> m_progress = std::make_shared<SharedProgress>();
    QVBoxLayout* m_body;
    QLabel* m_status;
    QScrollArea* m_findings;
    NoticeBar* m_problem;
    QProgressBar* m_busy;
    QDialogButtonBox* m_buttons;
    QTimer m_timer;
};

} // namespace thresher::gui
