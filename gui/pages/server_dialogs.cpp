#include "gui/pages/server_dialogs.h"

#include "gui/look/notice_bar.h"
#include "gui/look/widgets.h"
#include "gui/models/display.h"
#include "gui/pages/server_form.h"
#include "gui/window/background.h"

#include <QDialogButtonBox>
#include <QProgressBar>
#include <QPushButton>
#include <QVBoxLayout>

namespace thresher::gui {
namespace {

/// The dialog is as high as what it holds.
QVBoxLayout* serverDialogColumn(QDialog& dialog, const QString& title) {
    dialog.setWindowTitle(title);
    dialog.setAttribute(Qt::WA_DeleteOnClose);
    auto* column = new QVBoxLayout(&dialog);
    column->setContentsMargins(16, 16, 16, 16);
    column->setSpacing(10);
    column->setSizeConstraint(QLayout::SetFixedSize);
    QLabel* heading = makeLabel(TextRole::Title, title);
    heading->setFixedWidth(dialog.fontMetrics().averageCharWidth() * 92);
    column->addWidget(heading);
    return column;
}

} // namespace

ServerTaskDialog::ServerTaskDialog(Session& session, const QString& title, QWidget* parent)
    : QDialog(parent), m_session(session), m_body(new QVBoxLayout), m_status(makeLabel(TextRole::Body)),
      m_problem(new NoticeBar), m_busy(new QProgressBar), m_buttons(new QDialogButtonBox(QDialogButtonBox::Close)) {
    QVBoxLayout* column = serverDialogColumn(*this, title);
    column->addLayout(m_body);
    column->addWidget(m_status);
    column->addWidget(m_problem);
    column->addWidget(m_busy);
    column->addWidget(m_buttons);
    m_busy->setRange(0, 0);
    m_busy->setFixedHeight(8);
    m_busy->hide();
    m_status->hide();
    connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&m_timer, &QTimer::timeout, this, [this] { m_status->setText(m_progress->text()); });
}

ServerTaskDialog::~ServerTaskDialog() {
    m_progress->isCanceled = true;
}

void ServerTaskDialog::hideProblem() {
    m_problem->hide();
}

void ServerTaskDialog::perform(Task task) {
    m_progress->say(tr("Connecting…"));
    m_status->setText(m_progress->text());
    m_status->show();
    hideProblem();
    m_busy->show();
    m_timer.start(50);
    runInBackground(
        this,
        [task = std::move(task), progress = m_progress, workspace = m_session.workspace()] {
            Client client(workspace, Client::IfAbsent::Fail);
            ServerCare care(client, {.onStep = [&](const Message& step) { progress->say(textOf(step)); },
                                     .isCanceled = [&] { return progress->isCanceled.load(); }});
            progress->say(task(care));
        },
        [this](const Message& error) {
            m_timer.stop();
            m_busy->hide();
            m_status->setText(m_progress->text());
            m_status->setVisible(!error);
            m_problem->report(textOf(error));
            Q_EMIT ended(!error);
        });
}

ServerSettingsDialog::ServerSettingsDialog(Session& session, const api::AgentView& agent, QWidget* parent)
    : QDialog(parent) {
    auto* form = new ServerForm(agent.server.settings);
    auto* problem = new NoticeBar;
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    QVBoxLayout* column = serverDialogColumn(*this, tr("Settings of %1").arg(nameText(agent)));
    column->addWidget(form);
    column->addWidget(problem);
    column->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this, &session, form, problem, name = agent.server.name] {
        session.request(
            api::ChangeAgent{name, form->assignments()}, this, [this](const api::AgentView& /*changed*/) { accept(); },
            [problem](const Message& error) { problem->report(textOf(error)); });
    });
}

} // namespace thresher::gui
