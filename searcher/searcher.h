#pragma once

#include "searcher/bracket.h"

namespace thresher {

/// Events in, decisions out. It has no clock, I/O or thread: the same config and events give the same search.
/// An event that repeats, or concerns a closed trial, changes nothing.
class Searcher {
public:
    /// The candidates that an event created or changed, by rising number.
    using Changes = std::vector<TrialNumber>;

    /// `stored` are the candidates of a search under way, in any order.
    explicit Searcher(ExperimentConfig config, const std::vector<Candidate>& stored = {});

    /// Opens the first trials.
    Changes start();
    /// The trial has trained to `length`, and is judged with `value` at each new rung that this reaches.
    Changes report(TrialNumber number, std::int64_t length, double value);
    /// The trial failed, was killed or exited early. It takes the last place at the rung it was heading for.
    Changes withdraw(TrialNumber number);
    /// The trial refused its hyperparameters.
    Changes invalidate(TrialNumber number);

    [[nodiscard]] const Candidate& candidate(TrialNumber number) const;
    [[nodiscard]] Json hyperparameters(TrialNumber number) const;
    /// The length that the trial should train to now; 0 if it has nothing to do, or the script decides.
    [[nodiscard]] std::int64_t target(TrialNumber number) const;
    /// The length of the last rung at which it was judged.
    [[nodiscard]] std::int64_t judged(TrialNumber number) const;

    [[nodiscard]] const ExperimentConfig& config() const { return m_config; }
    [[nodiscard]] std::int64_t plannedTrials() const { return m_plannedTrials; }
    /// The lengths of all brackets' rungs, rising.
    [[nodiscard]] std::vector<std::int64_t> rungs() const;
    [[nodiscard]] bool isDone() const;
    /// Whether it stopped drawing because nearly every draw was invalid.
    [[nodiscard]] bool gaveUpDrawing() const;
    /// From 0 to 1. `underWay` is the sum of the running trials' own progress.
    [[nodiscard]] double progress(double underWay = 0) const;

private:
    Bracket& bracketOf(TrialNumber number) { return m_brackets[m_bracketOf.at(number)]; }
    Changes refill();

    ExperimentConfig m_config;
    std::vector<Bracket> m_brackets;
    std::map<TrialNumber, std::size_t> m_bracketOf;
    std::int64_t m_plannedTrials = 0;
};

} // namespace thresher
