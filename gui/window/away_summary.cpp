#include "gui/window/away_summary.h"

#include "common/os/log.h"
#include "common/serial/packing.h"
#include "gui/look/display.h"

namespace thresher::gui {

AwaySummary::AwaySummary(AppContext& app, QObject* parent) : QObject(parent), m_app(app) {
    // The summary is only a courtesy, so the user is not told if its file cannot be read or written.
    if (fs::exists(file())) {
        logIfFails("reading what the last window saw",
                   [this] { m_beforeAbsence = unpack<decltype(m_beforeAbsence)>(readFile(file())); });
    }
    connect(&app, &AppContext::experimentsChanged, this, &AwaySummary::update);
    connect(&app, &AppContext::agentsChanged, this, &AwaySummary::update);
}

void AwaySummary::store() const {
    auto seen = m_beforeAbsence;
    for (const api::ExperimentView& experiment : m_app.experiments().all()) {
        if (!hasEnded(experiment.state) && !experiment.isTest) {
            seen.emplace(experiment.id, experiment);
        }
    }
    logIfFails("storing what the window has seen", [&] { writeFile(file(), pack(seen)); });
}

void AwaySummary::update() {
    bool isComplete = std::ranges::all_of(m_app.allAgents(), [](const api::AgentView& agent) {
        return agent.server.isProvisional || agent.isConnected || agent.problem;
    });
    const auto last = std::exchange(m_last, {});
    for (const api::ExperimentView& experiment : m_app.experiments().all()) {
        if (const auto before = last.find(experiment.id);
            before != last.end() && experiment.offlineRuns > before->second.offlineRuns) {
            m_beforeAbsence.insert(*before);
        }
        if (!hasEnded(experiment.state)) {
            m_last[experiment.id] = experiment;
        }
        isComplete = isComplete && !experiment.isCatchingUp;
    }
    if (!isComplete || m_app.allAgents().empty() || m_beforeAbsence.empty()) {
        return;
    }
    constexpr int mostLines = 4;
    QStringList lines;
    ExperimentId first{};
    for (const auto& [id, before] : std::exchange(m_beforeAbsence, {})) {
        const api::ExperimentView* now = m_app.experiments().find(id);
        if (now != nullptr && now->created == before.created &&
            (now->endedTrials() > before.endedTrials() || now->offlineRuns > before.offlineRuns) &&
            lines.size() < mostLines) {
            first = lines.isEmpty() ? id : first;
            lines << lineFor(before, *now);
        }
    }
    removeTree(file());
    if (!lines.isEmpty()) {
        Q_EMIT summedUp(tr("While you were away") + "\n" + lines.join('\n'), first);
    }
}

QString AwaySummary::lineFor(const api::ExperimentView& before, const api::ExperimentView& now) {
    const auto more = [&](TrialState state) { return static_cast<int>(now.count(state) - before.count(state)); };
    QStringList parts{tr("“%1”: %2, %3, %4.")
                          .arg(textOf(now.name).simplified().left(60),
                               tr("%n trial(s) completed", nullptr, more(TrialState::Completed)),
                               tr("%n were cut", nullptr, more(TrialState::Stopped)),
                               tr("%n failed", nullptr, more(TrialState::Failed)))};
    if (now.bestTrial && now.bestMetric != before.bestMetric) {
        parts << tr("The best is now trial %1, with %2.").arg(idText(*now.bestTrial), valueText(*now.bestMetric));
    }
    parts << (hasEnded(now.state) ? tr("It has ended.") : tr("It is at %1.").arg(percentText(now.progress)));
    return parts.join(' ');
}

} // namespace thresher::gui
