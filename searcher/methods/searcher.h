#pragma once

#include "searcher/methods/planning.h"
#include "searcher/methods/tournament.h"
#include "searcher/samplers/drawer.h"

#include <ranges>

namespace thresher {

/// What the trials of one setting show together. They must have begun.
Lesson lessonOf(const std::vector<const Candidate*>& trials, const std::vector<std::int64_t>& rungs);

/// Events in, decisions out. It has no clock, I/O or thread: the same config and events give the same search.
/// An event that repeats, or concerns a closed trial, changes nothing.
///
/// The Tournament ranks settings and the Drawer chooses them. This makes trials of them: with `repeats: N`, setting s
/// is the trials from s·N on, and is judged at a rung by their mean once all that still take part have reached it.
class Searcher {
public:
    /// The candidates that an event created or changed, by rising number.
    using Changes = std::vector<TrialNumber>;
    using Scope = Tournament::Scope;

    /// `stored` are the candidates of a search under way, in any order.
    explicit Searcher(ExperimentConfig config, const std::vector<Candidate>& stored = {}, Scope scope = Scope::Whole,
                      const Course& course = {});

    /// Opens the trials that there is room for.
    Changes start();
    /// The trial is about to run, so its hyperparameters are fixed, if they were not. They are drawn unless given.
    Changes begin(TrialNumber number, std::optional<Draw> given = {});
    /// For a trial that has begun, and has used other hyperparameters than it was given.
    Changes correctDraw(TrialNumber number, Json point);
    /// The trial has trained to `length`, and is judged with `value` at each new rung that this reaches.
    Changes report(TrialNumber number, std::int64_t length, double value);
    /// The trial failed, was killed or exited early. It takes the last place at the rung it was heading for. Without an
    /// `outcome`, the samplers take it for a failure.
    Changes withdraw(TrialNumber number, std::optional<double> outcome = {});
    /// The trial refused its hyperparameters.
    Changes invalidate(TrialNumber number);

    /// A setting beyond the quota, which trains in full. `values` are by dotted name, and the others are drawn.
    Changes add(const Json& values);
    /// A trial that had withdrawn takes part again, and one that had finished repeats its last rung.
    Changes retry(TrialNumber number);
    /// Its setting trains on to full length, whatever the rungs say.
    Changes revive(TrialNumber number);
    /// Drops the settings that have not begun and for which no point is left, as after a space was narrowed.
    Changes dropSurplus();

    /// The job that would bring the model up to date, if one is due. Its result goes to `stock`.
    std::optional<sampling::Fit> takeFit();
    void stock(const sampling::Proposals& proposals) { m_drawer.stock(proposals); }

    /// Names more of the trials that remain, until `most` lots are open. Their ids are left to the caller.
    std::vector<Lot> nameLots(std::int64_t most);
    /// Restores a lot that was named earlier, and is not yet drawn.
    void addLot(const Lot& lot) { m_tournament.addLot({settingOf(lot.number), lot.bracket}); }
    /// For a lot or a trial that a silent agent holds. Such a lot is not drawn here.
    void setAway(TrialNumber number, bool isAway);
    /// Takes in what was decided elsewhere, and makes the promotions that are then due.
    Changes adopt(const std::vector<Candidate>& candidates);
    /// False for a candidate from a later plan than this, as after a restore.
    [[nodiscard]] bool canAdopt(const Candidate& candidate) const;

    [[nodiscard]] bool isDrawn(TrialNumber number) const { return m_trials.contains(number); }
    /// Of a lot or a trial.
    [[nodiscard]] std::int64_t bracketIndexOf(TrialNumber number) const {
        return m_tournament.bracketIndexOf(settingOf(number));
    }
    [[nodiscard]] const Candidate& candidate(TrialNumber number) const { return m_trials.at(number); }
    [[nodiscard]] std::int64_t settingOf(TrialNumber number) const { return number / m_config.searcher.repeats; }
    /// The trials of its setting, itself among them.
    [[nodiscard]] auto siblingsOf(TrialNumber number) const { return trialsOf(settingOf(number)); }
    /// Before the trial begins, those that it is likely to get. They are empty while a model has yet to choose.
    [[nodiscard]] Json hyperparameters(TrialNumber number) const;
    /// The length that the trial should train to now; 0 if it has nothing to do, or the script decides.
    [[nodiscard]] std::int64_t target(TrialNumber number) const;
    /// The length of the last rung at which it was judged.
    [[nodiscard]] std::int64_t judged(TrialNumber number) const;
    /// A lesson for each setting that has a result.
    [[nodiscard]] std::vector<Lesson> lessons() const;

    [[nodiscard]] const ExperimentConfig& config() const { return m_config; }
    [[nodiscard]] const std::vector<BracketPlan>& plans() const { return m_plans; }
    [[nodiscard]] const sampling::Drawer& drawer() const { return m_drawer; }
    [[nodiscard]] std::int64_t plannedTrials() const { return m_tournament.planned() * m_config.searcher.repeats; }
    [[nodiscard]] const std::vector<std::int64_t>& rungsOf(const Candidate& trial) const {
        return m_tournament.brackets()[trial.bracket].plan().rungs;
    }

    /// The lengths of all brackets' rungs, rising.
    [[nodiscard]] std::vector<std::int64_t> rungs() const;
    [[nodiscard]] bool isDone() const;
    /// Whether it stopped drawing because nearly every draw was invalid.
    [[nodiscard]] bool gaveUpDrawing() const { return m_tournament.gaveUpDrawing(); }
    /// Whether it draws no more, for any reason. The lots that are open will then never be drawn.
    [[nodiscard]] bool isEntryClosed() const { return m_tournament.isEntryClosed(); }
    /// From 0 to 1. `underWay` is the sum of the running trials' own progress.
    [[nodiscard]] double progress(double underWay = 0) const;

private:
    [[nodiscard]] std::ranges::iota_view<TrialNumber, TrialNumber> trialsOf(std::int64_t setting) const {
        return std::views::iota(setting * m_config.searcher.repeats, (setting + 1) * m_config.searcher.repeats);
    }

    [[nodiscard]] std::vector<Candidate> settingsOf(const std::vector<Candidate>& trials) const;
    [[nodiscard]] std::int64_t mostSettings(const std::vector<Candidate>& stored) const;
    [[nodiscard]] Candidate::Standing standingOf(const Candidate& trial) const;
    [[nodiscard]] Lesson lessonOfSetting(std::int64_t setting) const;
    void syncSettings(const Tournament::Changes& settings);
    /// Copies a setting's standing, results and draw to its trials.
    void syncTrialsOf(std::int64_t setting);
    void judgeMeans(std::int64_t setting);
    Changes takeChanges();

    ExperimentConfig m_config;
    int m_revision;
    std::vector<BracketPlan> m_plans;
    sampling::Drawer m_drawer;
    Tournament m_tournament;
    std::map<TrialNumber, Candidate> m_trials;
    std::set<TrialNumber> m_changed;
    std::set<TrialNumber> m_away;
    /// The open settings that have not begun.
    std::set<std::int64_t> m_unbegun;
};

} // namespace thresher
