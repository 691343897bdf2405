#include "gui/pages/fleet_panes.h"

#include "common/os/clock.h"
#include "gui/charts/slot_timeline.h"
#include "gui/look/placeholder.h"
#include "gui/look/tables.h"
#include "gui/models/display.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QScrollBar>

namespace thresher::gui {

QueuePane::QueuePane(Desk& desk)
    : m_desk(desk),
      m_table(makeListing(tr("Queue"), {tr("Trial"), tr("Experiment"), tr("Priority"), tr("Why it waits")})),
      m_placeholder(new Placeholder(m_table)) {
    layOutTab(this, {m_table});
    m_refresher = new Refresher(desk.session(), this, 400, [this] {
        m_refresher->call(api::ListQueue{}, std::bind_front(&QueuePane::list, this));
    });
    m_placeholder->sayLoading();
    showFailuresIn(m_placeholder, m_refresher);
    connect(&desk, &Desk::experimentsChanged, m_refresher, &Refresher::ask);
    connect(m_table, &QTreeWidget::itemActivated, this,
            [this](const QTreeWidgetItem* item) { Q_EMIT m_desk.trialWanted(TrialId{item->text(0).toLongLong()}); });
}

void QueuePane::list(const api::Trials& waiting) {
    const auto priorityOf = [this](const Trial& trial) {
        const api::ExperimentView* experiment = m_desk.experiments().find(trial.experiment);
        return experiment != nullptr ? experiment->priority : 0;
    };
    std::vector<Trial> trials = waiting.trials;
    std::ranges::stable_sort(trials, {}, priorityOf);
    trimListing(*m_table, static_cast<int>(trials.size()));
    for (int place = 0; place < std::ssize(trials); ++place) {
        const Trial& trial = trials[place];
        setListingRow(*m_table, place,
                      {idText(trial.id), m_desk.experiments().nameOf(trial.experiment), valueText(priorityOf(trial)),
                       textOf(trial.reason)},
                      dotIcon(colourOf(trial.id)));
    }
    trials.empty() ? m_placeholder->say("good", tr("Nothing is waiting"),
                                        tr("Trials that wait for a slot show here, each with its reason."))
                   : m_placeholder->hide();
}

TimelinePane::TimelinePane(Desk& desk) {
    auto* timeline = new SlotTimeline;
    QComboBox* period = makeChoice(tr("Period"), {tr("The last hour"), tr("The last day"), tr("The last week")});
    QScrollArea* area = makeScrollArea(timeline);
    auto* placeholder = new Placeholder(area);
    layOutTab(this, {row({period, {}}), {new Card(column({area}), 4), 1}});
    m_refresher = new Refresher(desk.session(), this, 2000, [=, this, &desk] {
        const Millis since = wallClock() - (std::array{1, 24, 168}.at(period->currentIndex()) * Millis{3'600'000});
        m_refresher->call(api::ListRuns{since}, [=, &desk](const api::Runs& list) {
            timeline->setRuns(desk.agents(), list.runs, since, wallClock());
            timeline->setVisible(!list.runs.empty());
            list.runs.empty() ? placeholder->say("clock", tr("Nothing has run in that time")) : placeholder->hide();
        });
    });
    m_refresher->poll();
    placeholder->sayLoading();
    showFailuresIn(placeholder, m_refresher);
    connect(period, &QComboBox::currentIndexChanged, m_refresher, &Refresher::restart);
    connect(timeline, &SlotTimeline::activated, &desk, &Desk::trialWanted);
}

DiskPane::DiskPane(Desk& desk)
    : m_desk(desk), m_table(makeListing(tr("Disk use"), {tr("Where"), tr("What"), tr("Size")})) {
    layOutTab(this, {m_table});
    m_table->setItemDelegateForColumn(2, new BarDelegate(this));
    m_refresher = new Refresher(desk.session(), this, 3000, [this] {
        m_refresher->call(api::GetDiskUse{}, std::bind_front(&DiskPane::list, this));
    });
    m_refresher->poll();
}

void DiskPane::list(const api::DiskUse& use) {
    int count = 0;
    const auto add = [&](const QString& where, const QString& what, const QString& size, std::int64_t part,
                         std::int64_t whole) {
        setListingRow(*m_table, count++, {where, what, size}, where.isEmpty() ? QIcon() : icon("server", &Theme::muted))
            ->setData(2, BarDelegate::shareRole,
                      static_cast<double>(part) / static_cast<double>(std::max<std::int64_t>(whole, 1)));
    };
    for (const api::AgentView& agent : m_desk.agents()) {
        std::vector<std::pair<QString, std::int64_t>> parts;
        for (const auto& [byAgent, words] :
             {std::pair{&use.checkpoints, tr("Checkpoints of %1")}, {&use.outputs, tr("Outputs of %1")}}) {
            const auto own = byAgent->find(agent.server.name);
            for (const auto& [id, bytes] :
                 own == byAgent->end() ? std::map<ExperimentId, std::int64_t>() : own->second) {
                const QString name = use.trashed.contains(id) ? tr("%1, in the trash").arg(textOf(use.trashed.at(id)))
                                                              : m_desk.experiments().labelOf(id);
                parts.emplace_back(words.arg(name), bytes);
            }
        }
        std::ranges::sort(parts, std::greater{}, [](const auto& part) { return part.second; });
        std::int64_t used = 0;
        std::ranges::for_each(parts, [&](const auto& part) { used += part.second; });
        const auto& free = agent.report.freeBytes;
        add(nameText(agent), tr("All checkpoints and outputs"),
            free ? tr("%1, with %2 free").arg(sizeInLocale(used), sizeInLocale(*free)) : sizeInLocale(used), used,
            used + free.value_or(0));
        for (const auto& [what, bytes] : parts) {
            add({}, what, sizeInLocale(bytes), bytes, used);
        }
    }
    add(tr("Workspace"), tr("Metrics, logs and code"), sizeInLocale(use.databaseBytes), 0, 1);
    trimListing(*m_table, count);
}

MasterLogPane::MasterLogPane(Desk& desk) {
    QPlainTextEdit* text = makeTextView(tr("The master's log"));
    auto* placeholder = new Placeholder(text);
    layOutTab(this, {text});
    m_refresher = new Refresher(desk.session(), this, 1500, [=, this] {
        m_refresher->call(api::GetMasterLog{}, [=](const api::FileChunk& log) {
            QScrollBar& bar = *text->verticalScrollBar();
            if (const QString lines = logText(log.bytes.view());
                bar.value() == bar.maximum() && lines != text->toPlainText()) {
                text->setPlainText(lines);
                bar.setValue(bar.maximum());
            }
            placeholder->hide();
        });
    });
    m_refresher->poll();
    showFailuresIn(placeholder, m_refresher);
}

} // namespace thresher::gui
