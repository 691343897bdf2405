#include "gui/pages/servers/add_server_wizard.h"

#include "gui/look/display.h"
#include "gui/look/widgets.h"
#include "gui/pages/servers/server_form.h"

#include <QCompleter>
#include <QDialogButtonBox>
#include <QDir>
#include <QLineEdit>
#include <QRegularExpression>

namespace thresher::gui {

AddServerWizard::AddServerWizard(Session& session, QWidget* parent)
    : ServerTaskDialog(session, tr("Add a server"), parent),
      m_host(makeField(tr("SSH name"), tr("gpu-a, or me@gpu-a.lab"))), m_form(new ServerForm({})),
      m_titles{makeTag(TextRole::Heading, tr("1  Name")), makeTag(TextRole::Heading, tr("2  Settings")),
               makeTag(TextRole::Heading, tr("3  Install"))},
      m_back(makeButton(tr("Back"), {}, [this] { goTo(Step::Name); })), m_next(makePrimaryButton({}, {}, [this] {
          if (m_step == Step::Name) {
              goTo(Step::Settings);
          } else {
              install();
          }
      })) {
    if (QFile config(QDir::homePath() + "/.ssh/config"); config.open(QIODevice::ReadOnly)) {
        m_host->setCompleter(new QCompleter(sshHostsIn(config.readAll()), this));
    }
    m_pages = {
        widgetOf(column(
            {makeLabel(TextRole::Body, tr("Type what you would after ssh. Thresher logs in as you do, and puts a small "
                                          "agent in your home folder there. It needs no root and opens no port.")),
             m_host})),
        widgetOf(
            column({makeLabel(TextRole::Body, tr("All of these may stay empty, and can be changed later.")), m_form}))};
    body().setSpacing(10);
    body().addLayout(row({m_titles[0], m_titles[1], m_titles[2], {}}, 24));
    std::ranges::for_each(m_pages, [this](QWidget* page) { body().addWidget(page); });
    buttons().addButton(m_back, QDialogButtonBox::ResetRole);
    buttons().addButton(m_next, QDialogButtonBox::AcceptRole);
    m_next->setDefault(true);
    connect(m_host, &QLineEdit::textChanged, this, [this] { goTo(Step::Name); });
    connect(this, &ServerTaskDialog::ended, this, [this](bool hasSucceeded) {
        if (hasSucceeded) {
            Q_EMIT added(serverNameFor(m_host->text().trimmed().toStdString()));
        } else {
            goTo(Step::Name);
        }
    });
    goTo(Step::Name);
}

void AddServerWizard::goTo(Step step) {
    m_step = step;
    for (std::size_t index = 0; index < m_titles.size(); ++index) {
        const bool isCurrent = index == static_cast<std::size_t>(step);
        m_titles.at(index)->setForegroundRole(isCurrent ? QPalette::Accent : QPalette::PlaceholderText);
        if (index < m_pages.size()) {
            m_pages.at(index)->setVisible(isCurrent);
        }
    }
    m_back->setVisible(step == Step::Settings);
    m_next->setVisible(step != Step::Install);
    m_next->setText(step == Step::Name ? tr("Next") : tr("Add"));
    m_next->setEnabled(!m_host->text().trimmed().isEmpty());
    if (step == Step::Name) {
        m_host->setFocus();
    } else {
        hideProblem();
    }
}

void AddServerWizard::install() {
    goTo(Step::Install);
    perform([host = m_host->text().trimmed().toStdString(), assignments = m_form->assignments()](ServerCare& care) {
        const auto [agent, warning] = care.add({.name = serverNameFor(host), .sshHost = host}, assignments);
        const QString outcome =
            agent.server.isCluster()
                ? tr("%1 is added. Jobs are submitted as trials need them.").arg(nameText(agent))
                : tr("%1 is ready, with %2 %3 slots.")
                      .arg(nameText(agent), valueText(agent.slots), textOf(nameOf(agent.kind)).toUpper());
        return outcome + (warning ? "\n\n" + textOf(warning) : "");
    });
}

QStringList sshHostsIn(const QString& config) {
    static const QRegularExpression line(R"(^[ \t]*Host[ \t=]+([^#\n]*))",
                                         QRegularExpression::MultilineOption |
                                             QRegularExpression::CaseInsensitiveOption);
    QStringList hosts;
    for (const QRegularExpressionMatch& match : line.globalMatch(config)) {
        hosts << match.captured(1).simplified().split(' ', Qt::SkipEmptyParts);
    }
    hosts.removeIf([](const QString& host) { return host.contains('*') || host.contains('?') || host.contains('!'); });
    return hosts;
}

} // namespace thresher::gui
