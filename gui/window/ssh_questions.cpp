#include "gui/window/ssh_questions.h"

#include "gui/look/display.h"
#include "gui/look/widgets.h"

#include <QApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QVBoxLayout>

namespace thresher::gui {

SshQuestions::SshQuestions(Session& session, QWidget* window) : QObject(window), m_session(session), m_window(window) {}

void SshQuestions::onAgentsChanged(const std::vector<api::AgentView>& agents) {
    if (m_question && std::ranges::count(agents, m_question, &api::AgentView::question) > 0) {
        return;
    }
    m_question.reset();
    delete m_dialog;
    if (const auto asking = std::ranges::find_if(agents, [](const auto& agent) { return agent.question.has_value(); });
        asking != agents.end()) {
        showQuestion(*asking);
    }
}

void SshQuestions::showQuestion(const api::AgentView& agent) {
    m_question = agent.question;
    QWidget* above = QApplication::activeModalWidget();
    m_dialog = new QDialog(above != nullptr ? above : m_window);
    m_dialog->setWindowTitle(tr("Log in to %1").arg(nameText(agent)));
    m_dialog->setMinimumWidth(m_dialog->fontMetrics().averageCharWidth() * 80);
    auto* answer = new QLineEdit;
    answer->setAccessibleName(tr("Answer"));
    answer->setEchoMode(m_question->isSecret ? QLineEdit::Password : QLineEdit::Normal);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* column = new QVBoxLayout(m_dialog);
    column->setContentsMargins(16, 16, 16, 16);
    column->setSpacing(10);
    column->addWidget(makeLabel(TextRole::Title, m_dialog->windowTitle()));
    column->addWidget(makeLabel(TextRole::Body, textOf(m_question->prompt).trimmed()));
    column->addWidget(answer);
    column->addWidget(
        makeLabel(TextRole::Caption, tr("The question is from ssh. Your answer goes to it, and is not kept.")));
    column->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::accepted, m_dialog, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, m_dialog, &QDialog::reject);
    connect(
        m_dialog, &QDialog::finished, this, [this, answer, name = agent.server.name, id = m_question->id](int result) {
            m_session.request(
                api::AnswerQuestion{
                    name, id, result == QDialog::Accepted ? std::optional(answer->text().toStdString()) : std::nullopt},
                this);
        });
    m_dialog->open();
}

} // namespace thresher::gui
