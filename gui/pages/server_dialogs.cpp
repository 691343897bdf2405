#include "gui/pages/server_dialogs.h"

#include "gui/models/display.h"
#include "gui/pages/notice_bar.h"
#include "gui/pages/server_form.h"
#include "gui/pages/widgets.h"
#include "gui/window/background.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QLineEdit>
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
    QLabel* heading = makeLabel(TextRole::Heading, title);
    heading->setFixedWidth(heading->fontMetrics().averageCharWidth() * 62);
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
    m_busy->hide();
    m_status->hide();
    connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        const std::scoped_lock lock(m_progress->mutex);
        m_status->setText(m_progress->text);
    });
}

ServerTaskDialog::~ServerTaskDialog() {
    m_progress->isCanceled = true;
}

void ServerTaskDialog::perform(Task task) {
    m_status->setText(m_progress->text = tr("Connecting…"));
    m_status->show();
    m_problem->hide();
    m_busy->show();
    m_timer.start(50);
    runInBackground(
        this,
        [task = std::move(task), progress = m_progress, workspace = m_session.workspace()] {
            const auto say = [&](const QString& text) {
                const std::scoped_lock lock(progress->mutex);
                progress->text = text;
            };
            Client client(workspace, Client::IfAbsent::Fail);
            ServerCare care(client, {.onStep = [&](const Message& step) { say(textOf(step)); },
                                     .isCanceled = [&] { return progress->isCanceled.load(); }});
            say(task(care));
        },
        [this](const Message& error) {
            m_timer.stop();
            m_busy->hide();
            m_status->setText(m_progress->text);
            m_status->setVisible(!error);
            m_problem->setNotice(textOf(error), NoticeBar::Tone::Error);
            Q_EMIT ended(!error);
        });
}

AddServerDialog::AddServerDialog(Session& session, QWidget* parent)
    : ServerTaskDialog(session, tr("Add a server"), parent), m_host(new QLineEdit), m_form(new ServerForm({})),
      m_addButton(buttons().addButton(tr("Add"), QDialogButtonBox::AcceptRole)) {
    auto* showsSettings = new QCheckBox(tr("Choose its settings now"));
    m_host->setAccessibleName(tr("SSH name"));
    m_host->setPlaceholderText(tr("gpu-a, or me@gpu-a.lab"));
    body().setSpacing(10);
    body().addWidget(
        makeLabel(TextRole::Body, tr("Type what you would after ssh. Thresher logs in as you do, and puts a small "
                                     "agent in your home folder there. It needs no root and opens no port.")));
    body().addWidget(m_host);
    body().addWidget(showsSettings);
    body().addWidget(m_form);
    m_form->hide();
    m_host->setFocus();
    m_addButton->setEnabled(false);
    m_addButton->setDefault(true);
    connect(showsSettings, &QCheckBox::toggled, m_form, &QWidget::setVisible);
    connect(m_host, &QLineEdit::textChanged, this,
            [this] { m_addButton->setEnabled(!m_host->text().trimmed().isEmpty()); });
    connect(m_addButton, &QPushButton::clicked, this, &AddServerDialog::add);
    connect(this, &ServerTaskDialog::ended, this, [this, showsSettings](bool hasSucceeded) {
        setInputsEnabled(!hasSucceeded);
        if (hasSucceeded) {
            showsSettings->setChecked(false);
            showsSettings->hide();
            m_addButton->hide();
            Q_EMIT added(serverNameFor(m_host->text().trimmed().toStdString()));
        }
    });
}

void AddServerDialog::setInputsEnabled(bool isEnabled) {
    for (QWidget* input : std::initializer_list<QWidget*>{m_host, m_form, m_addButton}) {
        input->setEnabled(isEnabled);
    }
}

void AddServerDialog::add() {
    setInputsEnabled(false);
    const std::string host = m_host->text().trimmed().toStdString();
    perform([host, assignments = m_form->assignments()](ServerCare& care) {
        const auto [agent, warning] = care.add({.name = serverNameFor(host), .sshHost = host}, assignments);
        return tr("%1 is ready, with %2 %3 slots.")
                   .arg(nameText(agent), valueText(agent.slots), textOf(nameOf(agent.kind)).toUpper()) +
               (warning ? "\n\n" + textOf(warning) : "");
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
            [problem](const Message& error) { problem->setNotice(textOf(error), NoticeBar::Tone::Error); });
    });
}

} // namespace thresher::gui
