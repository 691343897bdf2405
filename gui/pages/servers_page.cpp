#include "gui/pages/servers_page.h"

#include "gui/charts/gpu_chart.h"
#include "gui/models/display.h"
#include "gui/pages/notice_bar.h"
#include "gui/pages/widgets.h"

#include <QHeaderView>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace thresher::gui {
namespace {

using ServerState = Server::State;

QTreeWidget* makeListing(const QString& name, const QStringList& columns) {
    auto* table = new QTreeWidget;
    setUpTable(*table);
    table->setAccessibleName(name);
    table->setHeaderLabels(columns);
    table->header()->setDefaultSectionSize(table->fontMetrics().averageCharWidth() * 18);
    return table;
}

/// Rows are changed in place, so that selection and scrolling stay. Columns only grow, so they do not jump.
void setListingRow(QTreeWidget& table, int row, const QStringList& cells, const QColor& mark) {
    QTreeWidgetItem* item = row < table.topLevelItemCount() ? table.topLevelItem(row) : new QTreeWidgetItem(&table);
    for (int column = 0; column < cells.size(); ++column) {
        item->setText(column, cells[column]);
    }
    for (int column = 0; column + 1 < cells.size(); ++column) {
        const int wanted = table.fontMetrics().horizontalAdvance(cells[column]) + (table.fontMetrics().height() * 3);
        table.setColumnWidth(column, std::max(wanted, table.columnWidth(column)));
    }
    item->setToolTip(static_cast<int>(cells.size()) - 1, asToolTip(cells.back()));
    item->setData(0, Qt::DecorationRole, mark);
}

void trimListing(QTreeWidget& table, int rows) {
    while (table.topLevelItemCount() > rows) {
        delete table.takeTopLevelItem(rows);
    }
}

std::pair<QString, QColor> standingOf(const api::AgentView& agent) {
    if (!agent.isConnected) {
        return agent.problem ? std::pair(ServersPage::tr("Offline"), colourOf(ExperimentState::Failed))
                             : std::pair(ServersPage::tr("Connecting…"), colourOf(ExperimentState::Canceled));
    }
    if (agent.server.state == ServerState::Enabled) {
        return agent.trouble() ? std::pair(ServersPage::tr("Disk full"), colourOf(ExperimentState::Failed))
                               : std::pair(ServersPage::tr("Connected"), colourOf(ExperimentState::Completed));
    }
    return {agent.server.state == ServerState::Draining ? ServersPage::tr("Draining") : ServersPage::tr("Disabled"),
            colourOf(ExperimentState::Paused)};
}

QString usersOf(const GpuStatus& gpu, const ServerSettings& settings) {
    QStringList parts;
    for (const TrialId trial : gpu.trials) {
        parts << ServersPage::tr("Trial %1.").arg(numberOf(trial));
    }
    if (gpu.holder) {
        parts << textOf(gpu.holder);
    }
    const QString unused = settings.allowsGpu(gpu.index, gpu.uuid) ? ServersPage::tr("Free")
                                                                   : ServersPage::tr("Not among the allowed GPUs");
    return parts.isEmpty() ? unused : parts.join(' ');
}

} // namespace

ServersPage::ServersPage(Session& session)
    : m_session(session),
      m_table(makeListing(tr("Servers"), {tr("Server"), tr("Slots busy"), tr("Label"), tr("Free disk"), tr("State")})),
      m_notice(new NoticeBar), m_facts(makeLabel(TextRole::Caption)), m_gpuPane(new QWidget),
      m_gpus(makeListing(tr("GPUs"), {tr("GPU"), tr("Use"), tr("Memory"), tr("Temperature"), tr("Whose")})),
      m_charts{new GpuChart(tr("Use, %"), &api::GpuTrace::utilization),
               new GpuChart(tr("Memory, %"), &api::GpuTrace::memoryPercent),
               new GpuChart(tr("Temperature, °C"), &api::GpuTrace::temperature)} {
    m_gpus->setSelectionMode(QAbstractItemView::NoSelection);
    auto* charts = new QHBoxLayout;
    for (GpuChart* chart : m_charts) {
        charts->addWidget(chart, 1);
    }
    auto* pane = new QVBoxLayout(m_gpuPane);
    pane->setContentsMargins(0, 0, 0, 0);
    pane->addWidget(m_gpus, 2);
    pane->addLayout(charts, 3);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(16, 12, 16, 12);
    column->addLayout(createButtons());
    column->addWidget(m_table, 1);
    column->addWidget(m_notice);
    column->addWidget(m_facts);
    column->addWidget(m_gpuPane, 3);
    connect(m_table, &QTreeWidget::currentItemChanged, this, &ServersPage::showCurrent);
}

void ServersPage::setAgents(std::vector<api::AgentView> agents) {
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
        const QString slots =
            tr("%1 of %2 %3")
                .arg(valueText(agent.busySlots), valueText(agent.slots), textOf(nameOf(agent.kind)).toUpper());
        setListingRow(*m_table, row,
                      {nameText(agent), agent.slots > 0 || agent.isConnected ? slots : QString(),
                       textOf(agent.settings().label),
                       agent.report.freeBytes ? textOf(sizeText(*agent.report.freeBytes)) : QString(), state},
                      colour);
        if (row == 0 || agent.server.name == selected) {
            m_table->setCurrentItem(m_table->topLevelItem(row), 0,
                                    QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
        }
    }
    showCurrent();
}

void ServersPage::addServer() {
    auto* dialog = new AddServerDialog(m_session, this);
    connect(dialog, &AddServerDialog::added, this, [this](const std::string& name) {
        m_justAdded = name;
        setAgents(m_agents);
    });
    dialog->open();
}

void ServersPage::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    loadHistory();
}

QLayout* ServersPage::createButtons() {
    using Condition = std::function<bool(const api::AgentView&)>;
    auto* row = new QHBoxLayout;
    auto* more = new QMenu(this);
    row->addWidget(makeLabel(TextRole::Heading, tr("Servers")), 1);
    const auto offer = [&](const QString& text, bool isInMenu, Condition condition,
                           const std::function<void(const std::string&)>& act) {
        auto* action = new QAction(text, this);
        connect(action, &QAction::triggered, this, [this, act] { act(std::string(current()->server.name)); });
        m_actions.emplace_back(action, std::move(condition));
        m_table->addAction(action);
        if (isInMenu) {
            more->addAction(action);
        } else {
            auto* button = new QPushButton(text);
            connect(button, &QPushButton::clicked, action, &QAction::trigger);
            connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
            row->addWidget(button);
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
    auto* add = new QPushButton(tr("Add a server…"));
    connect(add, &QPushButton::clicked, this, &ServersPage::addServer);
    row->addWidget(add);
    offer(tr("Settings…"), false, always,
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
    offer(tr("Install the libtorch trainer…"), true, isRemote, [this](const std::string& name) {
        perform(tr("Install the trainer on %1"), [name](ServerCare& care) {
            return tr("thresher-train is installed. With its libraries, it takes %1.")
                .arg(textOf(sizeText(care.installTrainer(name))));
        });
    });
    offer(tr("Remove…"), true, isRemote, [this](const std::string& name) { confirmRemoval(name, false); });
    auto* moreButton = new QPushButton(tr("More"));
    moreButton->setMenu(more);
    row->addWidget(moreButton);
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
    return row;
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
    m_notice->setNotice(textOf(agent->isConnected ? agent->trouble() : agent->problem), NoticeBar::Tone::Error,
                        agent->isConnected ? QString() : tr("Connect now"), [this, name = agent->server.name] {
                            m_session.request(api::ChangeAgent{.name = name, .redials = true}, this);
                        });
    m_facts->setText(agent->isConnected
                         ? tr("Agent %1, in %2").arg(textOf(agent->facts.build), textOf(agent->facts.folder))
                         : textOf(agent->activity));
    showGpus(agent->isConnected ? agent->report.gpus : std::vector<GpuStatus>(), agent->settings());
    loadHistory();
}

void ServersPage::showGpus(const std::vector<GpuStatus>& gpus, const ServerSettings& settings) {
    m_gpuPane->setVisible(!gpus.empty());
    trimListing(*m_gpus, static_cast<int>(gpus.size()));
    for (int row = 0; row < std::ssize(gpus); ++row) {
        const GpuStatus& gpu = gpus[row];
        setListingRow(*m_gpus, row,
                      {QString("%1: %2").arg(gpu.index).arg(textOf(gpu.name)),
                       gpu.utilization ? tr("%1%").arg(*gpu.utilization) : QString(),
                       tr("%1 of %2").arg(textOf(sizeText(gpu.usedMemory)), textOf(sizeText(gpu.memory))),
                       gpu.temperature ? tr("%1 °C").arg(*gpu.temperature) : QString(), usersOf(gpu, settings)},
                      colourOfGpu(gpu.index));
    }
}

void ServersPage::loadHistory() {
    if (!m_gpuPane->isVisible() || current() == nullptr) {
        return;
    }
    m_session.request(
        api::GetGpuHistory{current()->server.name}, this,
        [this](const api::GpuHistory& history) {
            for (GpuChart* chart : m_charts) {
                chart->setHistory(history, current() != nullptr ? current()->report.gpus : std::vector<GpuStatus>());
            }
        },
        [](const Message& /*removedMeanwhile*/) {});
}

void ServersPage::perform(const QString& title, ServerTaskDialog::Task task) {
    auto* dialog = new ServerTaskDialog(m_session, title.arg(nameText(*current())), this);
    dialog->perform(std::move(task));
    dialog->open();
}

void ServersPage::examine() {
    perform(tr("Check of %1"), [name = current()->server.name](ServerCare& care) {
        const std::array grades{QString("%1"), tr("Warning: %1"), tr("Problem: %1")};
        QStringList lines;
        for (const Finding& finding : care.examine(name)) {
            lines << grades.at(static_cast<std::size_t>(finding.grade)).arg(textOf(finding.text));
        }
        return lines.join("\n\n");
    });
}

void ServersPage::confirmRemoval(const std::string& name, bool isInUse) {
    auto* box = new QMessageBox(this);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(
        (isInUse ? tr("%1 still has runs or checkpoints. Its trials would start again elsewhere, and Thresher would no "
                      "longer reach those checkpoints. Give them up?")
                 : tr("Remove %1? An agent that Thresher has put there is uninstalled."))
            .arg(textOf(name)));
    connect(box->addButton(isInUse ? tr("Give them up") : tr("Remove it"), QMessageBox::DestructiveRole),
            &QPushButton::clicked, this, [this, name, isInUse] {
                m_session.request(api::RemoveAgent{name, isInUse}, this, {}, [this, name](const Message& error) {
                    error.code == "agent.in_use" ? confirmRemoval(name, true) : Q_EMIT m_session.refused(error);
                });
            });
    box->setDefaultButton(box->addButton(tr("Keep it"), QMessageBox::RejectRole));
    box->open();
}

} // namespace thresher::gui
