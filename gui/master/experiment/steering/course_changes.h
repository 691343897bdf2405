#pragma once

#include "gui/api/api.h"
#include "gui/master/checkpoints/checkpoint_ledger.h"
#include "gui/master/experiment/life/experiment_lifecycle.h"
#include "gui/master/experiment/life/search_limits.h"
#include "gui/master/experiment/life/search_progress.h"
#include "gui/master/experiment/life/trial_lifecycle.h"
#include "gui/master/experiment/life/trial_scores.h"
#include "gui/master/experiment/state/live_runs.h"
#include "gui/master/experiment/state/plan_backlog.h"
#include "gui/master/experiment/state/stored_experiment.h"
#include "gui/master/experiment/state/trial_leases.h"
#include "gui/master/experiment/state/trial_table.h"
#include "searcher/engine/trial_engine.h"

#include <functional>
#include <set>

namespace thresher {

/// Changes a search's config, code or trials under way. A change is first worked out on copies, so one that is refused
/// has touched nothing.
class CourseChanges {
public:
    /// What a change would give.
    struct Draft {
        Experiment experiment;
        ExperimentConfig config;
        Searcher searcher;
        std::set<TrialNumber> changed;
        /// The trials that had ended, and take part again.
        std::vector<TrialId> resumed;
        /// Otherwise only the config changes, and the search stays ended.
        bool isSearching = false;

        void note(const Searcher::Changes& changes) { changed.insert(changes.begin(), changes.end()); }
    };
    using TrialFilter = std::function<bool(const Trial&)>;

    CourseChanges(const CheckpointLedger& checkpoints, TrialEngine& engine, const TrialLeases& leases,
                  StoredExperiment& experiment, const LiveRuns& live, PlanBacklog& backlog, TrialTable& trials,
                  TrialLifecycle& trialLife, const SearchLimits& limits, SearchProgress& progress,
                  ExperimentLifecycle& life, TrialScores& scores)
        : m_checkpoints(checkpoints), m_engine(engine), m_leases(leases), m_experiment(experiment), m_live(live),
          m_backlog(backlog), m_trials(trials), m_trialLife(trialLife), m_limits(limits), m_progress(progress),
          m_life(life), m_scores(scores) {}

    /// The record with those `key=value` assignments, and a new revision if they or `code` call for one. With new
    /// code, it still has the old snapshot.
    [[nodiscard]] Experiment revised(const std::vector<std::string>& assignments,
                                     const std::optional<api::Code>& code) const;
    /// The record with that config, as a new revision.
    [[nodiscard]] Experiment revisedTo(Json config) const;
    /// A search that goes on under `next`. The ended trials that `resumes` picks take part again.
    [[nodiscard]] Draft draftToSearch(Experiment next, const TrialFilter& resumes = {}) const;
    /// The search as it stands, under `next`.
    [[nodiscard]] Draft draftAsItStands(Experiment next) const;
    /// Rebuilds the rungs from the trials, and goes on only if the search has not ended.
    [[nodiscard]] Draft draftToRankAnew() const;
    /// Why the search could not go on under that draft; empty if it could.
    [[nodiscard]] Message obstacleTo(const Draft& draft) const;
    void apply(Draft draft);

    void refuseUnlessSteerable() const;
    /// Why the checkpoint from which trials start cannot be had; empty if it can, or if there is none.
    [[nodiscard]] Message lossOfWarmStart() const;
    void warnIfSpaceIsSmall();

private:
    void reopen();

    const CheckpointLedger& m_checkpoints;
    TrialEngine& m_engine;
    const TrialLeases& m_leases;
    StoredExperiment& m_experiment;
    const LiveRuns& m_live;
    PlanBacklog& m_backlog;
    TrialTable& m_trials;
    TrialLifecycle& m_trialLife;
    const SearchLimits& m_limits;
    SearchProgress& m_progress;
    ExperimentLifecycle& m_life;
    TrialScores& m_scores;
};

} // namespace thresher
