#include "gui/pages/servers/servers_page.h"

#include "gui/look/display.h"
#include "gui/look/notice_bar.h"
#include "gui/look/tables.h"
#include "gui/pages/servers/add_server_wizard.h"
#include "gui/pages/servers/disk_pane.h"
#include "gui/pages/servers/master_log_pane.h"
#include "gui/pages/servers/queue_pane.h"
#include "gui/pages/servers/server_settings_dialog.h"
#include "gui/pages/servers/slots_pane.h"
#include "gui/pages/servers/timeline_pane.h"

#include <QMenu>
#include <QSplitter>
#include <QTabWidget>

namespace thresher::gui {
namespace {

std::pair<QString, QColor> standingOf(const api::AgentView& agent) {
    if (!agent.isConnected) {
        return agent.problem ? std::pair(ServersPage::tr("Offline"), colourOf(ExperimentState::Failed))
                             : std::pair(ServersPage::tr("Connecting…"), colourOf(ExperimentState::Canceled));
    }
    if (agent.batch && agent.batch->problem) {
        return {ServersPage::tr("Submits no jobs"), colourOf(ExperimentState::Failed)};
    }
    if (agent.server.state == ServerState::Enabled && agent.report.closure && !agent.trouble()) {
        const bool waits = agent.job && agent.job->stage == BatchJob::Stage::Pending;
        const QString ofJob = waits ? ServersPage::tr("Job waits") : ServersPage::tr("Job ends");
        return agent.job ? std::pair(ofJob, colourOf(ExperimentState::Paused))
                         : std::pair(ServersPage::tr("No job"), colourOf(ExperimentState::Canceled));
    }
    if (agent.server.state == ServerState::Enabled) {
        const QString fault = agent.report.diskProblem ? ServersPage::tr("Disk full") : ServersPage::tr("Driver fails");
        return agent.trouble() ? std::pair(fault, colourOf(ExperimentState::Failed))
                               : std::pair(ServersPage::tr("Connected"), colourOf(ExperimentState::Completed));
    }
    return {agent.server.state == ServerState::Draining ? ServersPage::tr("Draining") : ServersPage::tr("Disabled"),
            colourOf(ExperimentState::Paused)};
}

QString detailsOf(const api::AgentView& agent) {
    if (agent.job) {
        return textOf(agent.job->text());
    }
    if (!agent.isConnected) {
        return textOf(agent.activity);
    }
    return agent.server.cluster.empty()
               ? ServersPage::tr("%1, in %2").arg(textOf(agent.facts.build), textOf(agent.facts.folder))
               : QString();
}

} // namespace

ServersPage::ServersPage(AppContext& app)
    : m_app(app), m_session(app.session()),
      m_table(makeListing(tr("Servers"),
                          {tr("Server"), tr("State"), tr("Slots"), tr("Label"), tr("Free disk"), tr("Agent")})),
      m_notice(new NoticeBar), m_slots(new SlotsPane(app)), m_views(makeTabs(tr("Views"))) {
    m_views->addTab(m_slots, tr("Slots"));
    m_views->addTab(new QueuePane(app), tr("Queue"));
    m_views->addTab(new TimelinePane(app), tr("Timeline"));
    m_views->addTab(new DiskPane(app), tr("Disk use"));
    m_views->addTab(new MasterLogPane(app), tr("The master's log"));
    // The selected server's trouble stands under the list, so that choosing a server does not move the list.
    QWidget* below = widgetOf(column({m_notice, {m_views, 1}}));
    layOutPage(*this, {createButtons(), {makeSplitter(Qt::Vertical, "servers", {{m_table, 22}, {below, 78}}), 1}});
    connect(m_table, &QTreeWidget::currentItemChanged, this, &ServersPage::showCurrent);
    connect(&app, &AppContext::agentsChanged, this, &ServersPage::listAgents);
    onThemeChange(this, [this] { listAgents(); });
    listAgents();
}

void ServersPage::listAgents() {
    std::vector<api::AgentView> agents = m_app.agents();
    std::string selected = current() != nullptr ? current()->server.name : "";
    if (std::ranges::count(agents, m_justAdded, [](const auto& agent) { return agent.server.name; }) > 0) {
        selected = std::exchange(m_justAdded, {});
    }
    const QSignalBlocker quiet(m_table);
    m_agents = std::move(agents);
    std::ranges::stable_partition(m_agents, [](const auto& agent) { return agent.server.name != localAgentName; });
    trimListing(*m_table, static_cast<int>(m_agents.size()));
    for (int row = 0; row < std::ssize(m_agents); ++row) {
        const api::AgentView& agent = m_agents[row];
        const auto [state, colour] = standingOf(agent);
        setListingRow(
            *m_table, row,
            {nameText(agent), state,
             agent.slots > 0 || (agent.isConnected && !agent.server.isCluster()) ? slotsText(agent) : QString(),
             textOf(agent.settings().label), agent.report.freeBytes ? sizeInLocale(*agent.report.freeBytes) : QString(),
             detailsOf(agent)},
            dotIcon(colour));
        if (row == 0 || agent.server.name == selected) {
            m_table->setCurrentItem(m_table->topLevelItem(row), 0,
                                    QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
        }
    }
    showCurrent();
}

void ServersPage::addServer() {
    auto* dialog = new AddServerWizard(m_session, this);
    connect(dialog, &AddServerWizard::added, this, [this](const std::string& name) {
        m_justAdded = name;
        listAgents();
    });
    dialog->open();
}

void ServersPage::showMasterLog() {
    m_views->setCurrentWidget(findChild<MasterLogPane*>());
}

QLayout* ServersPage::createButtons() {
    using Condition = std::function<bool(const api::AgentView&)>;
    QHBoxLayout* buttons = row({{makeTag(TextRole::Title, tr("Servers")), 1}});
    auto* more = new QMenu(this);
    const auto offer = [&](const QString& text, bool isInMenu, Condition condition,
                           const std::function<void(const std::string&)>& callback) {
        auto* action = new QAction(text, this);
        connect(action, &QAction::triggered, this, [this, callback] { callback(std::string(current()->server.name)); });
        m_actions.emplace_back(action, std::move(condition));
        m_table->addAction(action);
        if (isInMenu) {
            more->addAction(action);
        } else {
            buttons->addWidget(makeButton(action));
        }
    };
    const auto offerState = [&](const QString& text, ServerState state) {
        offer(
            text, true, [state](const auto& agent) { return agent.server.state != state; },
            [this, state](const std::string& name) {
                m_session.request(api::ChangeAgent{.name = name, .state = state}, this);
            });
    };
    const Condition always = [](const auto& /*agent*/) { return true; };
    const Condition isRemote = [](const auto& agent) { return agent.server.name != localAgentName; };
    const Condition isOwnServer = [](const auto& agent) { return agent.server.cluster.empty(); };
    const Condition takesPrograms = [=](const auto& agent) { return isRemote(agent) && isOwnServer(agent); };
    offer(tr("Settings…"), false, isOwnServer,
          [this](const auto& /*name*/) { (new ServerSettingsDialog(m_session, *current(), this))->open(); });
    offer(tr("Check…"), false, always, [this](const auto& /*name*/) { examine(); });
    offerState(tr("Enable"), ServerState::Enabled);
    offerState(tr("Drain: start nothing new"), ServerState::Draining);
    offerState(tr("Disable: move its trials away"), ServerState::Disabled);
    more->addSeparator();
    offer(
        tr("Upgrade the agent…"), true, [](const auto& agent) { return !agent.server.sshHost.empty(); },
        [this](const std::string& name) {
            perform(tr("Upgrade %1"), [name](ServerCare& care) {
                return tr("It runs %1.").arg(textOf(care.reconnect(name).facts.build));
            });
        });
    offer(tr("Install the libtorch trainer…"), true, takesPrograms, [this](const std::string& name) {
        perform(tr("Install the trainer on %1"), [name](ServerCare& care) {
            return tr("thresher-train is installed. With its libraries, it takes %1.")
                .arg(sizeInLocale(care.installTrainer(name)));
        });
    });
    offer(tr("Install rclone, for buckets…"), true, takesPrograms, [this](const std::string& name) {
        perform(tr("Install rclone on %1"), [name](ServerCare& care) {
            return tr("rclone is installed. It takes %1.").arg(sizeInLocale(care.installRclone(name)));
        });
    });
    offer(tr("Remove…"), true, isRemote, [this](const std::string& name) { confirmRemoval(name, false); });
    buttons->addWidget(makePrimaryButton(tr("Add a server…"), "plus", [this] { addServer(); }));
    buttons->addWidget(makeMenuButton(tr("More"), more));
    return buttons;
}

const api::AgentView* ServersPage::current() const {
    const int row = m_table->indexOfTopLevelItem(m_table->currentItem());
    return row >= 0 && row < std::ssize(m_agents) ? &m_agents[row] : nullptr;
}

void ServersPage::showCurrent() {
    const api::AgentView* agent = current();
    for (const auto& [action, condition] : m_actions) {
        action->setEnabled(agent != nullptr && condition(*agent));
    }
    if (agent == nullptr) {
        return;
    }
    const bool isRefused = agent->isConnected && agent->batch && agent->batch->problem;
    const QString ofLink = agent->isConnected || !agent->server.cluster.empty() ? QString() : tr("Connect now");
    const api::ChangeAgent remedy{.name = agent->server.name,
                                  .state = isRefused ? std::optional(ServerState::Enabled) : std::nullopt,
                                  .redials = !isRefused};
    m_notice->setNotice(textOf(agent->isConnected ? agent->trouble() : agent->problem), NoticeBar::Tone::Error,
                        isRefused ? tr("Try again") : ofLink, [this, remedy] { m_session.request(remedy, this); });
    m_slots->setAgent(*agent);
}

void ServersPage::perform(const QString& title, const std::function<QString(ServerCare&)>& task) {
    auto* dialog = new ServerTaskDialog(m_session, title.arg(nameText(*current())), 14, this);
    dialog->perform([task](ServerCare& care) { return ServerTaskDialog::Outcome{task(care)}; });
    dialog->open();
}

void ServersPage::examine() {
    auto* dialog = new ServerTaskDialog(m_session, tr("Check of %1").arg(nameText(*current())), 24, this);
    dialog->perform([name = current()->server.name](ServerCare& care) {
        return ServerTaskDialog::Outcome{.findings = care.examine(name)};
    });
    dialog->open();
}

void ServersPage::confirmRemoval(const std::string& name, bool isInUse) {
    const QString question =
        isInUse ? tr("%1 still has runs or checkpoints. Its trials would start again elsewhere, and Thresher would no "
                     "longer reach those checkpoints. Give them up?")
                : tr("Remove %1? An agent that Thresher has put there is uninstalled.");
    confirm(this, question.arg(textOf(name)), isInUse ? tr("Give them up") : tr("Remove it"), [this, name, isInUse] {
        m_session.request(api::RemoveAgent{name, isInUse}, this, {}, [this, name](const Message& error) {
            if (error.code == "agent.in_use") {
                confirmRemoval(name, true);
            } else {
                Q_EMIT m_session.refused(error);
            }
        });
    });
}

} // namespace thresher::gui
