#include "gui/pages/servers/server_task_dialog.h"

#include "gui/look/display.h"
#include "gui/look/finding_list.h"
#include "gui/look/notice_bar.h"
#include "gui/look/widgets.h"
#include "gui/pages/servers/server_dialog_layout.h"
#include "gui/session/background.h"

#include <QDialogButtonBox>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>

namespace thresher::gui {

ServerTaskDialog::ServerTaskDialog(Session& session, const QString& title, int lines, QWidget* parent)
    : QDialog(parent), m_session(session), m_body(new QVBoxLayout), m_status(makeLabel(TextRole::Body)),
      m_findings(makeScrollArea(new QWidget)), m_problem(new NoticeBar), m_busy(new QProgressBar),
      m_buttons(new QDialogButtonBox(QDialogButtonBox::Close)) {
    QVBoxLayout* column = serverDialogColumn(*this, title, lines);
    column->addLayout(m_body);
    column->addWidget(m_status);
    column->addWidget(m_busy);
    column->addWidget(m_findings, 1);
    column->addWidget(m_problem);
    column->addWidget(m_buttons);
    m_busy->setRange(0, 0);
    m_busy->setFixedHeight(8);
    m_busy->hide();
    m_status->hide();
    m_findings->hide();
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
    m_progress->setText(tr("Connecting…"));
    m_status->setText(m_progress->text());
    m_status->show();
    hideProblem();
    m_busy->show();
    m_findings->show();
    m_timer.start(50);
    computeInBackground(
        this,
        [task = std::move(task), progress = m_progress, workspace = m_session.workspace()] {
            Client client(workspace, Client::IfAbsent::Fail);
            ServerCare care(client, {.onStep = [&](const Message& step) { progress->setText(textOf(step)); },
                                     .isCanceled = [&] { return progress->isCanceled.load(); }});
            return task(care);
        },
        [this](const Outcome& outcome) { finish(outcome, {}); }, [this](const Message& error) { finish({}, error); });
}

void ServerTaskDialog::finish(const Outcome& outcome, const Message& error) {
    m_timer.stop();
    m_busy->hide();
    m_status->setText(outcome.summary);
    m_status->setVisible(!outcome.summary.isEmpty());
    m_findings->setWidget(widgetOf(column({makeFindingList(outcome.findings), {}})));
    // A dialog with a body of its own goes back to that after an error.
    m_findings->setVisible(!error || m_body->count() == 0);
    m_problem->report(textOf(error));
    Q_EMIT ended(!error);
}

} // namespace thresher::gui
