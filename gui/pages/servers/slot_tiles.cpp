#include "gui/pages/servers/slot_tiles.h"

#include "gui/look/display.h"
#include "gui/look/widgets.h"

#include <QGridLayout>
#include <QProgressBar>

namespace thresher::gui {

class SlotTiles::Tile : public Card {
public:
    Tile() {
        auto* meters = new QGridLayout;
        meters->setSpacing(4);
        meters->setHorizontalSpacing(8);
        for (const int place : {0, 1}) {
            const QString name = place == 0 ? SlotTiles::tr("Use") : SlotTiles::tr("Memory");
            bars.at(place) = new QProgressBar;
            bars.at(place)->setAccessibleName(name);
            bars.at(place)->setFixedHeight(12);
            bars.at(place)->setMinimumWidth(30);
            figures.at(place) = makeTag(TextRole::Caption);
            meters->addWidget(makeTag(TextRole::Caption, name), place, 0);
            meters->addWidget(bars.at(place), place, 1);
            meters->addWidget(figures.at(place), place, 2, Qt::AlignRight);
        }
        meters->setColumnStretch(1, 1);
        gauges = widgetOf(meters);
        setLayout(column({row({mark, {title, 1}, temperature}, 4), users, experiment, {}, gauges}, 4));
        layout()->setContentsMargins(10, 8, 10, 8);
        users->setAlignment(Qt::AlignTop);
    }

    Symbol* mark = new Symbol({}, 16);
    QLabel* title = new LineLabel(TextRole::Heading);
    QLabel* temperature = makeTag(TextRole::Caption);
    QLabel* users = makeLabel(TextRole::Body);
    QLabel* experiment = new LineLabel(TextRole::Caption);
    QWidget* gauges = nullptr;
    std::array<QProgressBar*, 2> bars{};
    std::array<QLabel*, 2> figures{};
};

namespace {

/// The master knows of a trial at once, and the agent's report only seconds later.
QString usersOf(const GpuStatus& gpu, const api::AgentView& agent, const std::vector<api::SlotView>& slots) {
    QStringList parts;
    for (const api::SlotView& slot : slots) {
        if (slot.agent == agent.server.name && slot.gpu && slot.gpu->uuid == gpu.uuid && slot.trial) {
            parts << nameText(*slot.trial);
        }
    }
    parts.removeDuplicates();
    if (gpu.holder) {
        parts << textOf(gpu.holder);
    }
    const QString unused =
        gpu.isAllowedBy(agent.settings().gpus) ? SlotTiles::tr("Free") : SlotTiles::tr("Not among the allowed GPUs");
    return parts.isEmpty() ? unused : parts.join(", ");
}

QString experimentsOn(const GpuStatus& gpu, const std::vector<api::SlotView>& slots,
                      const std::map<TrialId, QString>& experiments) {
    QStringList names;
    for (const api::SlotView& slot : slots) {
        if (slot.gpu && slot.gpu->uuid == gpu.uuid && slot.trial && experiments.contains(*slot.trial)) {
            names << experiments.at(*slot.trial);
        }
    }
    names.removeDuplicates();
    return names.join(", ");
}

} // namespace

SlotTiles::SlotTiles() : m_grid(new QGridLayout(this)) {
    m_grid->setContentsMargins({});
    m_grid->setSpacing(8);
    // So that it follows the page when that narrows, and then takes fewer columns.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setMinimumWidth(1);
}

void SlotTiles::setAgent(const api::AgentView& agent, const std::vector<api::SlotView>& slots,
                         const std::map<TrialId, QString>& experiments) {
    constexpr std::size_t mostTiles = 64;
    std::size_t count = 0;
    for (const GpuStatus& gpu : agent.isConnected ? agent.report.gpus : std::vector<GpuStatus>()) {
        const Tile& tile = tileAt(count++);
        tile.mark->setIcon(dotIcon(colourOfIndex(gpu.index)));
        tile.title->setText(QString("%1: %2").arg(textOf(gpu.label()), textOf(gpu.name)));
        tile.temperature->setText(gpu.temperature ? tr("%1 °C").arg(*gpu.temperature) : QString());
        tile.users->setText(usersOf(gpu, agent, slots));
        tile.experiment->setText(experimentsOn(gpu, slots, experiments));
        tile.experiment->setVisible(!tile.experiment->text().isEmpty());
        tile.bars[0]->setValue(gpu.utilization.value_or(0));
        tile.bars[1]->setValue(static_cast<int>(100 * gpu.usedMemory / std::max<std::int64_t>(gpu.memory, 1)));
        tile.figures[0]->setText(gpu.utilization ? percentText((*gpu.utilization + 0.5) / 100) : QString());
        tile.figures[1]->setText(sizeInLocale(gpu.usedMemory) + " / " + sizeInLocale(gpu.memory));
        tile.gauges->show();
    }
    for (const api::SlotView& slot : slots) {
        if (slot.agent == agent.server.name && !slot.gpu && agent.isConnected && count < mostTiles) {
            const Tile& tile = tileAt(count++);
            const QString unused = slot.reason ? textOf(slot.reason) : tr("Free");
            tile.mark->setIcon(slot.trial ? dotIcon(colourOf(*slot.trial)) : icon("chip", &Theme::muted));
            tile.title->setText(tr("CPU slot %1").arg(slot.slot));
            tile.temperature->clear();
            tile.users->setText(slot.trial ? nameText(*slot.trial) : unused);
            tile.experiment->setText(slot.trial ? experiments.at(*slot.trial) : QString());
            tile.experiment->show();
            tile.gauges->hide();
        }
    }
    for (; m_tiles.size() > count; m_tiles.pop_back()) {
        delete m_tiles.back();
    }
    arrange();
}

void SlotTiles::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

SlotTiles::Tile& SlotTiles::tileAt(std::size_t index) {
    return index < m_tiles.size() ? *m_tiles[index] : *m_tiles.emplace_back(new Tile);
}

void SlotTiles::arrange() {
    const int columns = std::max(1, width() / (fontMetrics().averageCharWidth() * 40));
    for (int index = 0; index < std::ssize(m_tiles); ++index) {
        if (const QLayoutItem* there = m_grid->itemAtPosition(index / columns, index % columns);
            there == nullptr || there->widget() != m_tiles[index]) {
            m_grid->removeWidget(m_tiles[index]);
            m_grid->addWidget(m_tiles[index], index / columns, index % columns);
        }
    }
    for (int place = 0; place < std::max(columns, m_grid->columnCount()); ++place) {
        m_grid->setColumnStretch(place, place < columns ? 1 : 0);
    }
}

} // namespace thresher::gui
