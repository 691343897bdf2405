#include "gui/pages/servers/add_server_wizard.h"

#include "gui/look/display.h"
#include "gui/look/widgets.h"
#include "gui/pages/servers/server_form.h"

#include <QCompleter>
#include <QDialogButtonBox>
#include <QDir>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>

namespace thresher::gui {
namespace {

ServerTaskDialog::Outcome addAndExamine(ServerCare& care, const std::string& host,
                                        const std::vector<std::string>& assignments) {
    const auto [agent, warning] = care.add({.name = serverNameFor(host), .sshHost = host}, assignments);
    std::vector<Finding> findings;
    // The server is added by now, whatever becomes of its check.
    if (const Message error = errorOf([&, added = agent] { findings = care.examineHost(added); })) {
        findings.push_back({"link", Finding::Grade::Warning, error});
    }
    if (warning) {
        findings.push_back({"link", Finding::Grade::Bad, warning});
    }
    const bool isSound = std::ranges::count(findings, Finding::Grade::Good, &Finding::grade) == std::ssize(findings);
    const QStringList sentences{
        agent.server.isCluster()
            ? AddServerWizard::tr("%1 is added. Jobs are submitted as trials need them.").arg(nameText(agent))
            : AddServerWizard::tr("%1 is added, with %n %2 slot(s).", nullptr, agent.slots)
                  .arg(nameText(agent), textOf(nameOf(agent.kind)).toUpper()),
        isSound ? AddServerWizard::tr("It is ready for trials.")
                : AddServerWizard::tr("Read the warnings below before you start a search.")};
    return {
        sentences.join(' ') + "\n\n" +
            AddServerWizard::tr("Experiments now run on your servers. This machine runs only the demo, and what you "
                                "start with “On this machine” ticked."),
        findings};
}

/// A click on a name puts it into the field.
QWidget* makeKnownHosts(const QStringList& hosts, QLineEdit* field) {
    if (hosts.isEmpty()) {
        return new QWidget;
    }
    auto* list = new QListWidget;
    list->setAccessibleName(AddServerWizard::tr("In your ssh config"));
    list->addItems(hosts);
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
        QObject::connect(list, signal, field, [field](const QListWidgetItem* item) { field->setText(item->text()); });
    }
    return widgetOf(column({makeTag(TextRole::Caption, list->accessibleName()), list}, 4));
}

} // namespace

AddServerWizard::AddServerWizard(Session& session, QWidget* parent)
    : ServerTaskDialog(session, tr("Add a server"), 34, parent),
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
    QFile config(QDir::homePath() + "/.ssh/config");
    const QStringList hosts = config.open(QIODevice::ReadOnly) ? sshHostsIn(config.readAll()) : QStringList();
    m_host->setCompleter(new QCompleter(hosts, this));
    m_pages = {
        widgetOf(column(
            {makeLabel(TextRole::Body, tr("Type what you would after ssh. Thresher logs in as you do, and puts a small "
                                          "agent in your home folder there. It needs no root and opens no port.")),
             m_host,
             {makeKnownHosts(hosts, m_host), 1}})),
        widgetOf(column(
            {makeLabel(TextRole::Body, tr("All of these may stay empty, and can be changed later.")), {m_form, 1}}))};
    body().setSpacing(10);
    body().addLayout(row({m_titles[0], m_titles[1], m_titles[2], {}}, 24));
    std::ranges::for_each(m_pages, [this](QWidget* page) { body().addWidget(page, 1); });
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
        return addAndExamine(care, host, assignments);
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
