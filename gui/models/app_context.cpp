#include "gui/models/app_context.h"

#include "gui/look/display.h"
#include "gui/models/comparison.h"

#include <QNetworkInformation>

namespace thresher::gui {

AppContext::AppContext(Session& session) : m_session(session) {
    connect(&session, &Session::attached, this, [this](const api::Changes& everything) {
        m_isAttached = true;
        const QString master = textOf(m_session.workspace().attachment().value_or(Attachment{}).address);
        // The same ids mean other things there.
        if (std::exchange(m_remoteMaster, master) != master) {
            applyChanges(m_experiments.withRemovals({}));
            m_comparison->reopen();
            Q_EMIT masterReplaced();
        }
        applyChanges(m_experiments.withRemovals(everything));
        Q_EMIT experimentsChanged();
    });
    // After the connection above, so that one master's comparison is never stored in the next.
    m_comparison = new Comparison(session, this);
    connect(m_comparison, &Comparison::changed, this, &AppContext::comparedChanged);
    connect(&session, &Session::changed, this, &AppContext::applyChanges);
    connect(&session, &Session::masterStopped, this, [this] { m_isAttached = false; });
    if (QNetworkInformation::loadBackendByFeatures(QNetworkInformation::Feature::Reachability)) {
        connect(QNetworkInformation::instance(), &QNetworkInformation::reachabilityChanged, this,
                &AppContext::redialOfflineServers);
    }
    connect(&m_downloads, &DownloadQueue::emptied, this, [this](const Download& last) {
        Q_EMIT announced(last.state == Download::State::Done ? tr("Download finished") : tr("Download failed"),
                         last.error ? textOf(last.error) : textOf(last.folder));
    });
}

std::vector<api::AgentView> AppContext::agents() const {
    auto added = m_agents;
    std::erase_if(added, [](const api::AgentView& agent) { return agent.server.isProvisional; });
    return added;
}

std::vector<TrialId> AppContext::compared() const {
    return m_comparison->trials();
}

void AppContext::compare(const std::vector<TrialId>& trials) {
    // The page comes first, so that it can say what has become of them.
    Q_EMIT comparisonWanted();
    m_comparison->add(trials);
}

void AppContext::compareGroups(const std::vector<std::pair<QString, std::vector<TrialId>>>& groups) {
    Q_EMIT comparisonWanted();
    m_comparison->setGroups(groups);
}

void AppContext::reveal(const api::ExperimentView& experiment) {
    // An event may have brought a newer view already.
    if (m_experiments.find(experiment.id) == nullptr) {
        applyChanges({.experiments = {experiment}});
    }
    Q_EMIT experimentWanted(experiment.id);
}

void AppContext::applyChanges(const api::Changes& changes) {
    std::ranges::for_each(changes.experiments, std::bind_front(&AppContext::announce, this));
    m_experiments.apply(changes);
    if (!changes.experiments.empty() || !changes.removed.empty()) {
        Q_EMIT experimentsChanged();
    }
    if (!changes.agents) {
        return;
    }
    for (const api::AgentView& before : std::exchange(m_agents, *changes.agents)) {
        const auto now =
            std::ranges::find(m_agents, before.server.name, [](const auto& one) { return one.server.name; });
        if (now != m_agents.end() && !now->server.isProvisional && !before.problem && now->problem) {
            Q_EMIT serverWentOffline(nameText(*now));
        }
    }
    Q_EMIT agentsChanged();
}

/// Otherwise a laptop that is back on the lab's network would wait out the pause between two logins.
void AppContext::redialOfflineServers() {
    for (const api::AgentView& agent : m_remoteMaster.isEmpty() ? agents() : std::vector<api::AgentView>()) {
        if (!agent.isConnected && !agent.isDismissed &&
            (agent.problem.code == "ssh.failed" || agent.problem.code.starts_with("link."))) {
            m_session.request(api::ChangeAgent{.name = agent.server.name, .redials = true}, this);
        }
    }
}

void AppContext::announce(const api::ExperimentView& experiment) {
    const api::ExperimentView* before = m_experiments.find(experiment.id);
    if (before == nullptr || before->state == experiment.state || experiment.isTest) {
        return;
    }
    const QString name = textOf(experiment.name);
    if (experiment.state == ExperimentState::Completed) {
        Q_EMIT announced(tr("“%1” has completed").arg(name), bestText(experiment));
    } else if (experiment.state == ExperimentState::Failed) {
        Q_EMIT announced(tr("“%1” has failed").arg(name), textOf(experiment.reason));
    } else if (experiment.hasPausedItself) {
        Q_EMIT announced(tr("“%1” has paused itself").arg(name), textOf(experiment.reason));
    }
}

} // namespace thresher::gui
