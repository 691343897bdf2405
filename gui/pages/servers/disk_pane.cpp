#include "gui/pages/servers/disk_pane.h"

#include "gui/look/display.h"
#include "gui/look/tables.h"
#include "gui/look/widgets.h"

namespace thresher::gui {

DiskPane::DiskPane(AppContext& app)
    : m_app(app), m_table(makeListing(tr("Disk use"), {tr("Where"), tr("What"), tr("Size")})) {
    layOutTab(this, {m_table});
    m_table->setItemDelegateForColumn(2, new BarDelegate(this));
    m_refresher = new Refresher(app.session(), this, 3000, [this] {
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
    for (const api::AgentView& agent : m_app.agents()) {
        std::vector<std::pair<QString, std::int64_t>> parts;
        for (const auto& [byAgent, words] :
             {std::pair{&use.checkpoints, tr("Checkpoints of %1")}, {&use.outputs, tr("Outputs of %1")}}) {
            const auto own = byAgent->find(agent.server.name);
            for (const auto& [id, bytes] :
                 own == byAgent->end() ? std::map<ExperimentId, std::int64_t>() : own->second) {
                const QString name = use.trashed.contains(id) ? tr("%1, in the trash").arg(textOf(use.trashed.at(id)))
                                                              : m_app.experiments().labelOf(id);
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

} // namespace thresher::gui
