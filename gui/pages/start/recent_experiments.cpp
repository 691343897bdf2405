#include "gui/pages/start/recent_experiments.h"

#include "common/os/clock.h"
#include "gui/look/display.h"

#include <QSettings>

namespace thresher::gui {
namespace {

/// Its value maps ids to the times of their last use.
QString usesKey(const AppContext& app) {
    return "recent/" +
           (textOf(app.session().workspace().root()) + " " + app.remoteMaster()).toUtf8().toPercentEncoding();
}

} // namespace

void noteUse(const AppContext& app, ExperimentId experiment) {
    constexpr qsizetype mostKept = 32;
    QVariantMap uses = QSettings().value(usesKey(app)).toMap();
    uses[QString::number(numberOf(experiment))] = qlonglong{wallClock()};
    if (uses.size() > mostKept) {
        uses.erase(std::min_element(uses.cbegin(), uses.cend(), [](const QVariant& one, const QVariant& other) {
            return one.toLongLong() < other.toLongLong();
        }));
    }
    QSettings().setValue(usesKey(app), uses);
}

std::vector<const api::ExperimentView*> recentExperiments(AppContext& app, std::size_t most) {
    const QVariantMap uses = QSettings().value(usesKey(app)).toMap();
    std::vector<std::pair<Millis, const api::ExperimentView*>> dated;
    for (const api::ExperimentView& one : app.experiments().all()) {
        if (!one.isArchived && !one.isTest) {
            dated.emplace_back(
                std::max<Millis>(one.created, uses.value(QString::number(numberOf(one.id))).toLongLong()), &one);
        }
    }
    std::ranges::stable_sort(dated, std::greater{}, [](const auto& one) { return one.first; });
    std::vector<const api::ExperimentView*> recent(std::min(most, dated.size()));
    std::ranges::transform(dated.begin(), dated.begin() + std::ssize(recent), recent.begin(),
                           [](const auto& one) { return one.second; });
    return recent;
}

} // namespace thresher::gui
