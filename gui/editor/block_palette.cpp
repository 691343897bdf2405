#include "gui/editor/block_palette.h"

#include "gui/editor/block_names.h"
#include "gui/editor/key_help.h"
#include "gui/look/display.h"
#include "gui/look/tables.h"
#include "gui/look/widgets.h"
#include "gui/session/refresher.h"

namespace thresher::gui {
namespace {

Block blockOf(const QTreeWidgetItem& item) {
    return {static_cast<Block::Kind>(item.data(0, Qt::UserRole).toInt()),
            item.data(0, Qt::UserRole + 1).toStringList()};
}

void addBlock(QTreeWidgetItem* group, const QIcon& mark, const QString& name, const QString& help, const Block& block) {
    auto* item = new QTreeWidgetItem(group, {name});
    item->setIcon(0, mark);
    item->setToolTip(0, asToolTip(help));
    item->setData(0, Qt::UserRole, static_cast<int>(block.kind));
    item->setData(0, Qt::UserRole + 1, block.words);
}

} // namespace

BlockPalette::BlockPalette(AppContext& app, const ConfigDocument& config, std::optional<ExperimentId> forkOf)
    : m_config(config), m_kin{.forkOf = forkOf} {
    setUpTable(*this, tr("Blocks"));
    setContextMenuPolicy(Qt::NoContextMenu);
    setHeaderHidden(true);
    setAlternatingRowColors(false);
    setIndentation(0);
    setItemsExpandable(false);
    setDragEnabled(true);
    setDragDropMode(DragOnly);
    setTextElideMode(Qt::ElideMiddle);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_optionGroup = addGroup(tr("Unused options"));
    m_optionGroup->setHidden(true);
    addFixedBlocks();
    m_resultGroup = addGroup(tr("Best so far"));
    m_resultGroup->setHidden(true);
    setFixedWidth(std::max(sizeHintForColumn(0) + 14, fontMetrics().averageCharWidth() * 25));
    m_results = new Refresher(app.session(), this, 5000, [this, &app] {
        if (!m_kin.codeFolder.empty()) {
            m_results->fetch([kin = m_kin, all = app.experiments().all()](
                                 Client& client) { return bestResultsOf(kin, all, client); },
                             std::bind_front(&BlockPalette::listResults, this));
        }
    });
    connect(&app, &AppContext::experimentsChanged, m_results, &Refresher::markStale);
    connect(&config, &ConfigDocument::changed, this, &BlockPalette::listOptions);
    connect(this, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        if (item->flags().testFlag(Qt::ItemIsDragEnabled)) {
            Q_EMIT chosen(blockOf(*item));
        }
    });
}

void BlockPalette::setCodeFolder(const fs::path& folder) {
    const Json& config = m_config.report().config;
    if (config.is_null()) {
        return;
    }
    const std::string name = textIn(config, "name");
    const ConfigKin kin{name.empty() ? folder.filename().string() : name, folder, m_kin.forkOf,
                        textIn(config.at("searcher"), "metric"), valueAt(config, "searcher.smaller_is_better") == true};
    if (std::exchange(m_kin, kin) != kin) {
        m_results->restart();
    }
    const ScriptCall call{folder, valueAt(config, "entrypoint"), textIn(config, "args_style")};
    if (std::exchange(m_call, call) != call) {
        readOptions();
    }
}

void BlockPalette::showEvent(QShowEvent* event) {
    QTreeWidget::showEvent(event);
    // The script may have been edited meanwhile.
    if (!m_call.folder.empty()) {
        readOptions();
    }
}

void BlockPalette::addFixedBlocks() {
    const auto addNamed = [](QTreeWidgetItem* group, const QIcon& mark, Block::Kind kind,
                             const std::vector<BlockName>& names) {
        for (const BlockName& name : names) {
            addBlock(group, mark, name.title, name.help, {kind, {name.word}});
        }
    };
    QTreeWidgetItem* group = addGroup(tr("Hyperparameters"));
    addNamed(group, icon("sliders", &Theme::accent), Block::Kind::Hyperparameter, hyperparameterTypes());
    addNamed(group, icon("sliders", &Theme::accent), Block::Kind::Hyperparameter, hyperparameterVariants());
    addNamed(addGroup(tr("Searchers")), icon("ladder", &Theme::good), Block::Kind::Searcher, searcherNames());
    group = addGroup(tr("Resources"));
    for (const auto& [key, name] : {std::pair{"resources.slots_per_trial", tr("Slots per trial")},
                                    {"resources.max_slots", tr("Slot limit")},
                                    {"resources.priority", tr("Priority")},
                                    {"resources.weight", tr("Weight")},
                                    {"resources.agent_label", tr("Server label")},
                                    {"max_restarts", tr("Restarts")},
                                    {"reproducibility.experiment_seed", tr("Seed")}}) {
        const YamlPath path = QString(key).split('.');
        addBlock(group, icon("chip", &Theme::warning), name, helpFor(path), {Block::Kind::Key, path});
    }
}

QStringList BlockPalette::mimeTypes() const {
    return {Block::mimeType};
}

QMimeData* BlockPalette::mimeData(const QList<QTreeWidgetItem*>& items) const {
    return items.isEmpty() ? nullptr : blockOf(*items.front()).toMimeData();
}

QTreeWidgetItem* BlockPalette::addGroup(const QString& title) {
    auto* group = new QTreeWidgetItem(this, {title});
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    group->setFont(0, bold);
    group->setFlags(Qt::ItemIsEnabled);
    group->setExpanded(true);
    return group;
}

void BlockPalette::readOptions() {
    const auto take = [this, call = m_call](std::vector<ScriptOption> options) {
        if (call == m_call) {
            m_options = std::move(options);
            listOptions();
        }
    };
    // Blocks are only a convenience, so a script that cannot be read just has none.
    computeInBackground(
        this, [call = m_call] { return optionsLeftOpenBy(call); }, take,
        [take](const Message& /*error*/) { take({}); });
}

void BlockPalette::listOptions() {
    constexpr int mostOptions = 12;
    if (!m_config.yaml().isSound()) {
        return;
    }
    qDeleteAll(m_optionGroup->takeChildren());
    for (const ScriptOption& option : m_options) {
        if (m_optionGroup->childCount() < mostOptions && !option.isSetIn(m_config.yaml())) {
            addBlock(m_optionGroup, icon("plus", &Theme::accent), option.name,
                     (option.help + "\n" + option.name + ": " + option.values).trimmed(),
                     {Block::Kind::Option, {option.name, option.values}});
        }
    }
    m_optionGroup->setHidden(m_optionGroup->childCount() == 0);
}

void BlockPalette::listResults(const std::vector<EarlierResult>& results) {
    qDeleteAll(m_resultGroup->takeChildren());
    for (const auto& [experiment, checkpoint] : results) {
        const QString name = textOf(experiment.name);
        auto* caption = new QTreeWidgetItem(m_resultGroup, {QString("#%1 %2").arg(numberOf(experiment.id)).arg(name)});
        caption->setFlags(Qt::ItemIsEnabled);
        caption->setToolTip(0, asToolTip(name));
        const TrialId trial = *experiment.bestTrial;
        addBlock(m_resultGroup, dotIcon(colourOf(trial)), nameText(trial) + " · " + valueText(*experiment.bestMetric),
                 tr("Take the values of the best trial of “%1”.").arg(name) + "\n" + bestText(experiment),
                 Block::ofTrial(trial));
        if (!checkpoint.empty()) {
            addBlock(m_resultGroup, icon("flag", &Theme::muted), tr("Checkpoint"),
                     tr("Start every trial from the best checkpoint of “%1”.").arg(name),
                     {Block::Kind::Checkpoint, {textOf(checkpoint)}});
        }
    }
    m_resultGroup->setHidden(results.empty());
}

} // namespace thresher::gui
