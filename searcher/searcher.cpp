#include "searcher/searcher.h"

#include "searcher/space.h"

#include <algorithm>

namespace thresher {

Searcher::Searcher(ExperimentConfig config, const std::vector<Candidate>& stored) : m_config(std::move(config)) {
    for (BracketPlan& plan : planSearch(m_config)) {
        m_plannedTrials += plan.trials;
        m_brackets.emplace_back(m_config.searcher, std::move(plan));
    }
    for (const Candidate& candidate : stored) {
        m_bracketOf[candidate.number] = candidate.bracket;
        m_brackets.at(candidate.bracket).admit(candidate);
    }
    if (gaveUpDrawing()) {
        std::ranges::for_each(m_brackets, &Bracket::closeEntry);
    }
}

Searcher::Changes Searcher::start() {
    return refill();
}

Searcher::Changes Searcher::report(TrialNumber number, std::int64_t length, double value) {
    while (candidate(number).standing == Candidate::Standing::Training && target(number) <= length) {
        bracketOf(number).judge(number, value);
    }
    return refill();
}

Searcher::Changes Searcher::withdraw(TrialNumber number) {
    if (candidate(number).isOpen()) {
        bracketOf(number).withdraw(number);
    }
    return refill();
}

Searcher::Changes Searcher::invalidate(TrialNumber number) {
    if (candidate(number).isOpen()) {
        bracketOf(number).invalidate(number);
    }
    return refill();
}

const Candidate& Searcher::candidate(TrialNumber number) const {
    return m_brackets[m_bracketOf.at(number)].candidate(number);
}

Json Searcher::hyperparameters(TrialNumber number) const {
    return m_config.searcher.method == SearcherConfig::Method::Grid ? gridPoint(m_config.space, number)
                                                                    : drawPoint(m_config.space, m_config.seed, number);
}

std::int64_t Searcher::target(TrialNumber number) const {
    const Candidate& trial = candidate(number);
    return trial.standing == Candidate::Standing::Training
               ? m_brackets[trial.bracket].plan().rungs[trial.results.size()]
               : 0;
}

std::int64_t Searcher::judged(TrialNumber number) const {
    const Candidate& trial = candidate(number);
    return trial.results.empty() ? 0 : m_brackets[trial.bracket].plan().rungs[trial.results.size() - 1];
}

std::vector<std::int64_t> Searcher::rungs() const {
    std::set<std::int64_t> lengths;
    for (const Bracket& bracket : m_brackets) {
        lengths.insert(bracket.plan().rungs.begin(), bracket.plan().rungs.end());
    }
    return {lengths.begin(), lengths.end()};
}

bool Searcher::isDone() const {
    return std::ranges::all_of(m_brackets, &Bracket::isDone);
}

bool Searcher::gaveUpDrawing() const {
    constexpr std::int64_t invalidDrawsPerValid = 100;
    std::int64_t invalid = 0;
    std::int64_t valid = 0;
    std::int64_t quota = 0;
    for (const Bracket& bracket : m_brackets) {
        invalid += bracket.invalid();
        valid += bracket.judged();
        quota += bracket.plan().trials;
    }
    const bool entryClosed = quota < m_plannedTrials;
    return m_config.searcher.method != SearcherConfig::Method::Grid &&
           (entryClosed || invalid >= invalidDrawsPerValid * (valid + 1));
}

double Searcher::progress(double underWay) const {
    double done = m_config.searcher.isAsha() ? 0 : underWay;
    for (const Bracket& bracket : m_brackets) {
        done += bracket.trialsDone();
    }
    return std::min(1.0, done / static_cast<double>(m_plannedTrials));
}

Searcher::Changes Searcher::refill() {
    const bool gaveUp = gaveUpDrawing();
    std::set<TrialNumber> changed;
    for (std::size_t index = 0; index < m_brackets.size(); ++index) {
        Bracket& bracket = m_brackets[index];
        if (gaveUp) {
            bracket.closeEntry();
        }
        while (bracket.wantsTrial()) {
            const TrialNumber number = m_bracketOf.empty() ? 0 : m_bracketOf.rbegin()->first + 1;
            m_bracketOf[number] = index;
            bracket.admit({.number = number, .bracket = static_cast<int>(index)});
            changed.insert(number);
        }
        changed.merge(bracket.takeChanged());
    }
    return {changed.begin(), changed.end()};
}

} // namespace thresher
