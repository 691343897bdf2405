#include "gui/pages/servers/server_task_dialog.h"

#include "gui/look/display.h"
#include "gui/look/notice_bar.h"
#include "gui/look/widgets.h"
#include "gui/pages/servers/server_dialog_layout.h"
#include "gui/session/background.h"

#include <QDialogButtonBox>
#include <QProgressBar>
#include <QPushButton>
#include <QVBoxLayout>

namespace thresher::gui {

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
    m_progress->setText(tr("Connecting…"));
    m_status->setText(m_progress->text());
    m_status->show();
    hideProblem();
    m_busy->show();
    m_timer.start(50);
    runInBackground(
        this,
        [task = std::move(task), progress = m_progress, workspace = m_session.workspace()] {
            Client client(workspace, Client::IfAbsent::Fail);
            ServerCare care(client, {.onStep = [&](const Message& step) { progress->setText(textOf(step)); },
                                     .isCanceled = [&] { return progress->isCanceled.load(); }});
            progress->setText(task(care));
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

} // namespace thresher::gui
