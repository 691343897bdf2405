#pragma once

#include "gui/session/session.h"

class QDialog;
class QWidget;

namespace thresher::gui {

/// Puts ssh's questions to the user, one at a time, and takes one back that another client has answered.
class SshQuestions : public QObject {
    Q_OBJECT

public:
    SshQuestions(Session& session, QWidget* window);

    void onAgentsChanged(const std::vector<api::AgentView>& agents);

private:
    void showQuestion(const api::AgentView& agent);

    Session& m_session;
    QWidget* m_window;
    QPointer<QDialog> m_dialog;
    /// The question that is, or was last, on screen.
    std::optional<api::Question> m_question;
};

} // namespace thresher::gui
