#include "searcher/methods/searcher.h"

#include "searcher/space/space.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace thresher {
namespace {

using Standing = Candidate::Standing;

double meanOf(const std::vector<double>& values) {
    return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

} // namespace

Lesson lessonOf(const std::vector<const Candidate*>& trials, const std::vector<std::int64_t>& rungs) {
    const Candidate& first = *trials.front();
    std::vector<double> outcomes;
    for (const Candidate* trial : trials) {
        if (trial->outcome) {
            outcomes.push_back(*trial->outcome);
        }
    }
    Lesson lesson{first.draw->point};
    if (first.standing == Standing::Invalid) {
        lesson.values[rungs.front()] = NAN;
    }
    for (std::size_t rung = 0; rung < first.results.size(); ++rung) {
        const double value = first.results[rung].value;
        lesson.values[rungs.at(rung)] = std::isnan(value) && !outcomes.empty() ? meanOf(outcomes) : value;
        // Any later results are only placeholders.
        if (!std::isfinite(value)) {
            break;
        }
    }
    return lesson;
}

Searcher::Searcher(ExperimentConfig config, const std::vector<Candidate>& stored, Scope scope, const Course& course)
    : m_config(std::move(config)), m_revision(course.revision), m_plans(plansOf(course, m_config)),
      m_drawer(m_config, course),
      m_tournament(m_config.searcher, m_plans, settingsOf(stored), scope, course.isClosed ? 0 : mostSettings(stored)) {
    std::set<std::int64_t> settings;
    for (const Candidate& trial : stored) {
        m_trials[trial.number] = trial;
        settings.insert(settingOf(trial.number));
    }
    syncSettings({settings.begin(), settings.end()});
    m_changed.clear();
}

Searcher::Changes Searcher::start() {
    syncSettings(m_tournament.start());
    return takeChanges();
}

Searcher::Changes Searcher::begin(TrialNumber number, std::optional<Draw> given) {
    if (!candidate(number).draw) {
        m_trials.at(number).draw = given ? std::move(*given) : m_drawer.draw(settingOf(number));
        syncTrialsOf(settingOf(number));
    }
    return takeChanges();
}

Searcher::Changes Searcher::correctDraw(TrialNumber number, Json point) {
    Draw& draw = m_trials.at(number).draw.value();
    draw.point = std::move(point);
    draw.revision = m_revision;
    syncTrialsOf(settingOf(number));
    return takeChanges();
}

Searcher::Changes Searcher::report(TrialNumber number, std::int64_t length, double value) {
    Candidate& trial = m_trials.at(number);
    if (!trial.repeat) {
        syncSettings(m_tournament.report(number, length, value));
    }
    while (trial.repeat && trial.standing == Standing::Training && target(number) <= length) {
        trial.repeat->results.push_back(value);
        judgeMeans(settingOf(number));
    }
    return takeChanges();
}

Searcher::Changes Searcher::withdraw(TrialNumber number, std::optional<double> outcome) {
    if (Candidate& trial = m_trials.at(number); trial.isOpen()) {
        trial.outcome = outcome;
        trial.standing = Standing::Withdrawn;
        if (trial.repeat) {
            judgeMeans(settingOf(number));
        } else {
            syncSettings(m_tournament.withdraw(number));
        }
    }
    return start();
}

Searcher::Changes Searcher::invalidate(TrialNumber number) {
    syncSettings(m_tournament.invalidate(settingOf(number)));
    return takeChanges();
}

Searcher::Changes Searcher::add(const Json& values) {
    const std::int64_t setting = m_tournament.addByHand();
    syncTrialsOf(setting);
    return begin(trialsOf(setting).front(),
                 Draw{drawPoint(m_config.space, m_config.seed, setting, values), "given", m_revision});
}

Searcher::Changes Searcher::retry(TrialNumber number) {
    const std::int64_t setting = settingOf(number);
    Candidate& trial = m_trials.at(number);
    if (const Standing before = trial.standing; before == Standing::Withdrawn || before == Standing::Finished) {
        trial.standing = Standing::Training;
        trial.outcome.reset();
        if (trial.repeat && before == Standing::Finished) {
            trial.repeat->results.pop_back();
        } else if (m_tournament.candidate(setting).standing == before) {
            syncSettings(m_tournament.revive(setting, false));
        }
        syncTrialsOf(setting);
    }
    return takeChanges();
}

Searcher::Changes Searcher::revive(TrialNumber number) {
    for (const TrialNumber sibling : siblingsOf(number)) {
        Candidate& trial = m_trials.at(sibling);
        trial.standing = Standing::Training;
        trial.outcome.reset();
        if (trial.repeat) {
            std::vector<double>& own = trial.repeat->results;
            own.erase(std::ranges::find_if_not(own, [](double value) { return std::isfinite(value); }), own.end());
        }
    }
    syncSettings(m_tournament.revive(settingOf(number), true));
    if (candidate(number).repeat) {
        judgeMeans(settingOf(number));
    }
    return takeChanges();
}

Searcher::Changes Searcher::dropSurplus() {
    const auto trials = std::views::values(m_trials);
    const std::int64_t settings = std::ssize(m_trials) / m_config.searcher.repeats;
    for (auto surplus = settings - mostSettings({trials.begin(), trials.end()}); surplus > 0 && !m_unbegun.empty();
         --surplus) {
        syncSettings(m_tournament.invalidate(*m_unbegun.rbegin(), {"search.no_point_left"}));
    }
    return takeChanges();
}

std::optional<sampling::Fit> Searcher::takeFit() {
    const bool drawsMore =
        std::ranges::any_of(m_tournament.brackets(), [](const Bracket& bracket) { return bracket.undrawn() > 0; });
    return drawsMore || !m_unbegun.empty() ? m_drawer.takeFit() : std::nullopt;
}

std::vector<Lot> Searcher::nameLots(std::int64_t most) {
    std::vector<Lot> lots;
    for (const Lot& setting : m_tournament.nameLots(most / m_config.searcher.repeats)) {
        for (const TrialNumber number : trialsOf(setting.number)) {
            lots.push_back({number, setting.bracket});
        }
    }
    return lots;
}

void Searcher::setAway(TrialNumber number, bool isAway) {
    if (isAway) {
        m_away.insert(number);
    } else {
        m_away.erase(number);
    }
    m_tournament.setAway(settingOf(number), std::ranges::any_of(siblingsOf(number), [&](TrialNumber sibling) {
                             return m_away.contains(sibling);
                         }));
}

bool Searcher::canAdopt(const Candidate& candidate) const {
    const auto& brackets = m_tournament.brackets();
    return candidate.bracket >= 0 && candidate.bracket < std::ssize(brackets) &&
           std::max(candidate.results.size(), candidate.rungsReached()) + (candidate.isOpen() ? 1 : 0) <=
               rungsOf(candidate).size() + (candidate.awaitsOtherSeeds() ? 1 : 0);
}

Searcher::Changes Searcher::adopt(const std::vector<Candidate>& candidates) {
    syncSettings(m_tournament.adopt(settingsOf(candidates)));
    for (const Candidate& theirs : candidates) {
        Candidate& own = m_trials.at(theirs.number);
        // The agent's draw is the one that has run. A start that was ordered here never reached the agent.
        if (theirs.draw && own.draw != theirs.draw) {
            for (const TrialNumber sibling : siblingsOf(theirs.number)) {
                m_trials.at(sibling).draw = theirs.draw;
            }
            syncTrialsOf(settingOf(theirs.number));
        }
        if (own.repeat && theirs.repeat && own.bracket == theirs.bracket &&
            theirs.rungsReached() > own.rungsReached()) {
            own.repeat->results = theirs.repeat->results;
            judgeMeans(settingOf(theirs.number));
        }
    }
    return takeChanges();
}

Json Searcher::hyperparameters(TrialNumber number) const {
    const auto trial = m_trials.find(number);
    const auto draw =
        trial != m_trials.end() && trial->second.draw ? trial->second.draw : m_drawer.foresee(settingOf(number));
    return draw ? draw->point : Json::object();
}

std::int64_t Searcher::target(TrialNumber number) const {
    const Candidate& trial = candidate(number);
    return trial.standing == Standing::Training ? rungsOf(trial)[trial.rungsReached()] : 0;
}

std::int64_t Searcher::judged(TrialNumber number) const {
    const Candidate& trial = candidate(number);
    return trial.rungsReached() == 0 ? 0 : rungsOf(trial)[trial.rungsReached() - 1];
}

std::vector<Lesson> Searcher::lessons() const {
    std::vector<Lesson> all;
    for (const auto& [number, trial] : m_trials) {
        if (trial.draw && number == siblingsOf(number).front()) {
            all.push_back(lessonOfSetting(settingOf(number)));
        }
    }
    std::erase_if(all, [](const Lesson& lesson) { return lesson.values.empty(); });
    return all;
}

std::vector<std::int64_t> Searcher::rungs() const {
    std::set<std::int64_t> lengths;
    for (const Bracket& bracket : m_tournament.brackets()) {
        lengths.insert(bracket.plan().rungs.begin(), bracket.plan().rungs.end());
    }
    return {lengths.begin(), lengths.end()};
}

bool Searcher::isDone() const {
    // A trial that was retried may still be catching up with its setting.
    return m_tournament.isDone() &&
           (m_config.searcher.repeats == 1 || std::ranges::none_of(std::views::values(m_trials), &Candidate::isOpen));
}

double Searcher::progress(double underWay) const {
    const double done = (m_tournament.settingsDone() * static_cast<double>(m_config.searcher.repeats)) +
                        (m_config.searcher.judgesAtRungs() ? 0 : underWay);
    return std::min(1.0, done / static_cast<double>(plannedTrials()));
}

/// Makes each setting's candidate from whichever of its trials knows the most.
std::vector<Candidate> Searcher::settingsOf(const std::vector<Candidate>& trials) const {
    std::map<std::int64_t, Candidate> settings;
    for (const Candidate& trial : trials) {
        const std::int64_t number = settingOf(trial.number);
        const Standing standing = trial.repeat ? trial.repeat->ofSetting : trial.standing;
        const auto [known, isNew] = settings.try_emplace(number);
        // On the same results, any other standing is later than a wait.
        const auto knowledge = [](std::size_t results, Standing of) {
            return std::tuple(of == Standing::Invalid, results, of != Standing::Waiting, of);
        };
        if (isNew || knowledge(trial.results.size(), standing) >
                         knowledge(known->second.results.size(), known->second.standing)) {
            known->second = {number, trial.bracket, standing, trial.results, trial.reason, trial.isSpared};
        }
    }
    const auto values = std::views::values(settings);
    return {values.begin(), values.end()};
}

/// The limit on settings: the points of the space, plus the spent settings that occupy none of them.
std::int64_t Searcher::mostSettings(const std::vector<Candidate>& stored) const {
    const sampling::Encoding& encoding = m_drawer.encoding();
    if (!m_drawer.avoidsRepeats() || m_config.searcher.findsSpace || encoding.layout().size() > 1e15) {
        return INT64_MAX;
    }
    std::set<std::int64_t> spent;
    std::set<std::uint64_t> taken;
    for (const Candidate& trial : stored) {
        if (trial.draw || !trial.isOpen()) {
            spent.insert(settingOf(trial.number));
        }
        if (trial.draw && encoding.holds(trial.draw->point)) {
            taken.insert(sampling::fingerprintOf(encoding.placeOf(trial.draw->point)));
        }
    }
    return static_cast<std::int64_t>(encoding.layout().size()) + std::ssize(spent) - std::ssize(taken);
}

/// The standing of one of several repeats, once its setting's results have been copied to it.
Standing Searcher::standingOf(const Candidate& trial) const {
    const Standing ofSetting = trial.repeat->ofSetting;
    if (ofSetting == Standing::Invalid || trial.standing == Standing::Withdrawn) {
        return ofSetting == Standing::Invalid ? ofSetting : trial.standing;
    }
    const std::size_t reached = trial.rungsReached();
    if (reached == rungsOf(trial).size()) {
        return Standing::Finished;
    }
    if (reached < trial.results.size() && std::isfinite(trial.results[reached].value)) {
        return Standing::Training;
    }
    // A script that is stopped by its time metric cannot wait, so it runs ahead of the verdict.
    const bool mustWait =
        m_config.searcher.timeMetric.empty() && !trial.isSpared && m_tournament.brackets()[trial.bracket].plan().cuts;
    return ofSetting == Standing::Training && reached > trial.results.size() && mustWait ? Standing::Waiting
                                                                                         : ofSetting;
}

Lesson Searcher::lessonOfSetting(std::int64_t setting) const {
    std::vector<const Candidate*> trials;
    for (const TrialNumber number : trialsOf(setting)) {
        trials.push_back(&candidate(number));
    }
    return lessonOf(trials, rungsOf(*trials.front()));
}

void Searcher::syncSettings(const Tournament::Changes& settings) {
    std::ranges::for_each(settings, [this](std::int64_t setting) { syncTrialsOf(setting); });
}

void Searcher::syncTrialsOf(std::int64_t setting) {
    const Candidate& whole = m_tournament.candidate(setting);
    const Candidate* begun = nullptr;
    for (const TrialNumber number : trialsOf(setting)) {
        begun = m_trials[number].draw ? &m_trials[number] : begun;
    }
    for (const TrialNumber number : trialsOf(setting)) {
        Candidate& trial = m_trials[number];
        trial.number = number;
        trial.bracket = whole.bracket;
        trial.results = whole.results;
        trial.reason = whole.reason;
        trial.isSpared = whole.isSpared;
        if (begun != nullptr && !trial.draw) {
            trial.draw = begun->draw;
        }
        if (m_config.searcher.repeats > 1) {
            (trial.repeat ? *trial.repeat : trial.repeat.emplace(Candidate::Repeat{})).ofSetting = whole.standing;
        }
        trial.standing = trial.repeat ? standingOf(trial) : whole.standing;
        m_changed.insert(number);
    }
    if (begun == nullptr && whole.isOpen()) {
        m_unbegun.insert(setting);
    } else {
        m_unbegun.erase(setting);
    }
    if (begun != nullptr && m_drawer.avoidsRepeats()) {
        m_drawer.observe(setting, lessonOfSetting(setting));
    }
}

void Searcher::judgeMeans(std::int64_t setting) {
    while (m_tournament.candidate(setting).isOpen()) {
        const Candidate& whole = m_tournament.candidate(setting);
        const std::size_t rung = whole.results.size();
        std::vector<double> values;
        bool isAwaited = false;
        for (const TrialNumber number : trialsOf(setting)) {
            const Candidate& trial = candidate(number);
            if (trial.rungsReached() > rung) {
                values.push_back(trial.repeat->results[rung]);
            } else {
                isAwaited = isAwaited || trial.standing != Standing::Withdrawn;
            }
        }
        if (isAwaited || (!values.empty() && whole.standing == Standing::Waiting)) {
            break;
        }
        syncSettings(values.empty() ? m_tournament.withdraw(setting)
                                    : m_tournament.report(setting, rungsOf(whole)[rung], meanOf(values)));
    }
    syncTrialsOf(setting);
}

Searcher::Changes Searcher::takeChanges() {
    const std::set<TrialNumber> changed = std::exchange(m_changed, {});
    return {changed.begin(), changed.end()};
}

} // namespace thresher
