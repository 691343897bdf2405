#pragma once

#include "searcher/candidate.h"
#include "searcher/plan.h"

#include <map>
#include <set>

namespace thresher {

/// One bracket of asynchronous successive halving (Li et al., 2020), with Determined's two rules and their tie-breaks.
/// We depart from Determined in one way: a result that is not finite ranks last and never earns more training.
class Bracket {
public:
    Bracket(SearcherConfig config, BracketPlan plan);

    /// Takes in a new candidate or a stored one.
    void admit(Candidate candidate);
    /// The result of a training candidate at its next rung.
    void judge(TrialNumber number, double value);
    void withdraw(TrialNumber number);
    void invalidate(TrialNumber number);
    /// Takes no more trials than it has.
    void closeEntry();

    [[nodiscard]] bool wantsTrial() const;
    [[nodiscard]] bool isDone() const;
    /// Trials' worth of work that is behind it, up to `plan().trials`.
    [[nodiscard]] double trialsDone() const;
    /// Trials that hold a result at the first rung.
    [[nodiscard]] std::int64_t judged() const { return std::ssize(m_rungs.front().ranking); }
    [[nodiscard]] std::int64_t invalid() const { return m_invalid; }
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
    void settle(Candidate& candidate, Candidate::Standing standing, Message why);
    void record(Candidate& candidate, double value);
    void promoteAfter(const Candidate& newcomer);
    void stopThoseWithoutHope();

    SearcherConfig m_config;
    BracketPlan m_plan;
    std::vector<Rung> m_rungs;
    std::map<TrialNumber, Candidate> m_candidates;
    std::set<TrialNumber> m_changed;
    std::int64_t m_arrivals = 0;
    std::int64_t m_invalid = 0;
};

} // namespace thresher
