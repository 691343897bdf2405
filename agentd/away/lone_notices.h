#pragma once

#include "agentd/away/lone_trials.h"
#include "agentd/away/plan_file.h"
#include "agentd/runs/machine.h"
#include "searcher/engine/trial_engine.h"

namespace thresher::away {

/// Tells an experiment's webhook what happens while the agent is alone.
class LoneNotices {
public:
    LoneNotices(Plan& plan, Machine& machine, const TrialEngine& engine, const LoneTrials& trials)
        : m_plan(plan), m_machine(machine), m_engine(engine), m_trials(trials) {}

    void notify(Notice::Event event, Message text);
    /// Starts no more runs of the experiment, and says why. The master decides what becomes of it.
    void giveUp(const Message& why);
    void onRunEnded() { m_hasNews = true; }
    /// The agent has done all that it may do alone.
    void onIdle();

private:
    Plan& m_plan;
    Machine& m_machine;
    const TrialEngine& m_engine;
    const LoneTrials& m_trials;
    NoticeFilter m_filter;
    /// A run has ended since the agent was last idle.
    bool m_hasNews = false;
};

} // namespace thresher::away
