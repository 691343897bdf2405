#pragma once

#include "common/config/experiment_config.h"
#include "searcher/space/candidate.h"
#include "searcher/space/plan.h"

#include <map>
#include <set>

namespace thresher {

/// The rungs of one bracket. It ranks their results, asks the SearchMethod for a verdict on each, and promotes waiting
/// trials as in asynchronous successive halving (Li et al., 2020), with Determined's tie-breaks.
/// We depart from Determined in one way: a result that is not finite ranks last and never earns more training.
class Bracket {
public:
    Bracket(SearcherConfig config, BracketPlan plan);

    /// Takes in a new candidate or a stored one.
    void admit(Candidate candidate);
    /// The result of a training candidate at its next rung.
    void judge(TrialNumber number, double value);
    void withdraw(TrialNumber number);
    /// An empty `why` means that the trial's script has refused its hyperparameters.
    void invalidate(TrialNumber number, Message why);
    /// It goes on from its last finite result. Unless it is spared, one that waited waits again, and one that had
    /// finished repeats its last rung.
    void revive(TrialNumber number, bool isSpared);
    /// Takes in what an agent has decided alone, unless more is known here. Call `promoteThoseDue` after the last.
    void adopt(Candidate candidate);
    /// Also promotes candidates that had finished before the last rung was added.
    void promoteThoseDue();
    /// A trial that is out of reach leaves its place among the concurrent ones to another.
    void setAway(TrialNumber number, bool isAway);
    /// Takes no more trials than it has.
    void closeEntry();

    [[nodiscard]] bool wantsTrial() const;
    [[nodiscard]] std::int64_t size() const { return std::ssize(m_candidates); }
    [[nodiscard]] std::int64_t undrawn() const { return m_plan.trials - counted(); }
    [[nodiscard]] bool isDone() const;
    /// Trials' worth of work that is behind it, up to `plan().trials`.
    [[nodiscard]] double trialsDone() const;
    /// Trials that hold a result at the first rung.
    [[nodiscard]] std::int64_t judged() const { return std::ssize(m_rungs.front().ranking); }
    [[nodiscard]] std::int64_t invalid() const { return m_invalid; }
    [[nodiscard]] std::int64_t refused() const { return m_refused; }
    [[nodiscard]] const BracketPlan& plan() const { return m_plan; }
    [[nodiscard]] const Candidate& candidate(TrialNumber number) const { return m_candidates.at(number); }
    /// The candidates that changed since the last call.
    std::set<TrialNumber> takeChanged();

private:
    struct Entry {
        double key;
        std::int64_t tieBreak;
        TrialNumber number;
        auto operator<=>(const Entry&) const = default;
    };
    struct Rung {
        /// Best first.
        std::vector<Entry> ranking;
        std::int64_t training = 0;
        std::set<TrialNumber> waiting;
    };

    [[nodiscard]] Entry entryOf(const Candidate& candidate, std::size_t rung) const;
    [[nodiscard]] std::int64_t positionOf(const Candidate& candidate) const;
    [[nodiscard]] std::int64_t places(std::size_t rung) const;
    [[nodiscard]] Message reason(std::string code, const Candidate& candidate) const;
    [[nodiscard]] std::int64_t training() const;
    [[nodiscard]] std::int64_t open() const;
    [[nodiscard]] std::int64_t counted() const;
    void enter(const Candidate& candidate);
    void leave(const Candidate& candidate);
    void unrank(const Candidate& candidate);
    void settle(Candidate& candidate, Candidate::Standing standing, Message why);
    void record(Candidate& candidate, double value);
    void promote(Candidate& candidate);
    void promoteAfter(const Candidate& newcomer);
    void stopUnpromotable();

    SearcherConfig m_config;
    BracketPlan m_plan;
    std::vector<Rung> m_rungs;
    std::map<TrialNumber, Candidate> m_candidates;
    std::set<TrialNumber> m_changed;
    std::set<TrialNumber> m_away;
    std::int64_t m_trainingAway = 0;
    std::int64_t m_arrivals = 0;
    std::int64_t m_invalid = 0;
    std::int64_t m_refused = 0;
};

} // namespace thresher
