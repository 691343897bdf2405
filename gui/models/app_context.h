#pragma once

#include "gui/models/block.h"
#include "gui/models/download_queue.h"
#include "gui/models/experiment_model.h"
#include "gui/session/session.h"

namespace thresher::gui {

class Comparison;

/// What all pages share: the master, what is known from it, and their way to ask for one another.
class AppContext : public QObject {
    Q_OBJECT

public:
    explicit AppContext(Session& session);

    [[nodiscard]] Session& session() const { return m_session; }
    [[nodiscard]] ExperimentModel& experiments() { return m_experiments; }
    [[nodiscard]] DownloadQueue& downloads() { return m_downloads; }
    /// With the provisional ones, which the wizard is still setting up.
    [[nodiscard]] const std::vector<api::AgentView>& allAgents() const { return m_agents; }
    [[nodiscard]] std::vector<api::AgentView> agents() const;
    [[nodiscard]] bool isAttached() const { return m_isAttached; }

    /// Empty while the workspace is its own master.
    [[nodiscard]] const QString& remoteMaster() const { return m_remoteMaster; }
    [[nodiscard]] Comparison& comparison() const { return *m_comparison; }
    [[nodiscard]] std::vector<TrialId> compared() const;
    /// Adds the trials to the comparison, and opens its page.
    void compare(const std::vector<TrialId>& trials);
    /// Makes these named groups the comparison, and opens its page.
    void compareGroups(const std::vector<std::pair<QString, std::vector<TrialId>>>& groups);

    /// Opens an experiment that the user has just started.
    void reveal(const api::ExperimentView& experiment);

Q_SIGNALS:
    void agentsChanged();
    void experimentsChanged();
    void comparedChanged();
    /// The workspace now uses another master, to which the same ids mean other experiments and trials.
    void masterReplaced();
    void movedToTrash(const thresher::api::ExperimentView& experiment);
    void modelRegistered(const thresher::api::ModelView& model);
    /// News for a desktop notice, such as the end of an experiment or a download.
    void announced(const QString& title, const QString& text);
    void serverWentOffline(const QString& name);

    void experimentWanted(thresher::ExperimentId experiment);
    void trialWanted(thresher::TrialId trial);
    /// The outputs of the trial that is on screen.
    void outputsWanted();
    void comparisonWanted();
    void reportWanted(thresher::ExperimentId experiment);
    void tensorBoardWanted(thresher::ExperimentId experiment);
    void tensorBoardOfTrialsWanted(const std::vector<thresher::TrialId>& trials);
    void downloadsWanted();
    void downloadWanted(thresher::ExperimentId experiment, std::optional<thresher::TrialId> trial,
                        const std::string& checkpoint);
    /// A config, a script or a project's folder.
    void pathWanted(const QString& path);
    /// The block, if any, is applied to the fork's config.
    void forkWanted(thresher::ExperimentId experiment, const std::optional<thresher::gui::Block>& block = {});
    /// The dialog for a job, filled in as that one was started.
    void jobWanted(thresher::ExperimentId earlier);
    void searchFromJobWanted(thresher::ExperimentId job);
    void serversWanted();
    void quitWanted();

private:
    void applyChanges(const api::Changes& changes);
    void redialOfflineServers();
    void announce(const api::ExperimentView& experiment);

    Session& m_session;
    ExperimentModel m_experiments;
    DownloadQueue m_downloads{m_session};
    std::vector<api::AgentView> m_agents;
    Comparison* m_comparison = nullptr;
    QString m_remoteMaster;
    bool m_isAttached = false;
};

} // namespace thresher::gui
