#include "gui/master/experiment/state/trial_table.h"

#include "common/serial/packing.h"
#include "gui/master/store/store.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace thresher {
namespace {

/// What the trial adds to the mean of its setting's seeds.
std::optional<double> shareInMean(const Trial& trial) {
    const Candidate& seed = trial.candidate;
    if (trial.ending == TrialState::Failed || !seed.repeat) {
        return std::nullopt;
    }
    // Under a time metric, a seed may have run ahead of the rung at which its setting was cut.
    const std::size_t rungs = seed.results.size();
    return seed.repeat->ofSetting == Candidate::Standing::Stopped && rungs > 0 && seed.rungsReached() > rungs
               ? seed.repeat->results[rungs - 1]
               : trial.metric();
}

std::optional<SeedSummary> summaryOfSeeds(const std::vector<double>& values) {
    if (values.empty()) {
        return std::nullopt;
    }
    const auto count = static_cast<double>(values.size());
    const double mean = std::reduce(values.begin(), values.end()) / count;
    const double squares = std::transform_reduce(values.begin(), values.end(), 0.0, std::plus{},
                                                 [&](double value) { return (value - mean) * (value - mean); });
    return SeedSummary{mean, std::sqrt(squares / std::max(1.0, count - 1)), std::ssize(values)};
}

} // namespace

void TrialTable::load(std::vector<Trial> trials) {
    for (Trial& trial : trials) {
        // Formats before 4 kept no track.
        if (trial.last && !trial.track.lastStep) {
            trial.track.lastStep = trial.last->step;
        }
        reindex(trial);
        m_records.emplace(trial.id, std::move(trial));
    }
}

std::pair<Trial&, bool> TrialTable::ensure(TrialNumber number) {
    const auto [entry, isNew] = m_records.try_emplace(idFor(number));
    Trial& trial = entry->second;
    if (isNew) {
        trial.id = entry->first;
        trial.experiment = m_experiment->id;
        trial.seed = m_engine.seedOf(number, m_experiment->trialSeed);
        trial.revision = m_experiment->course.revision;
        trial.axis = m_experiment->axis;
        trial.isSummarised = true;
        m_surroundings.store.save(trial);
    }
    return {trial, isNew};
}

TrialId TrialTable::idFor(TrialNumber number) {
    for (const IdBlock& block : m_experiment->idBlocks) {
        if (number < block.count) {
            return TrialId{numberOf(block.first) + number};
        }
        number -= block.count;
    }
    // The spares are for trials that replace invalid ones.

    const auto planned = m_engine.searcher().plannedTrials();

    const std::int64_t spares = m_engine.config().searcher.hasFixedSettings() ? 0 : (planned + 3) / 4;
    const auto count =
        m_experiment->idBlocks.empty() ? planned + spares : number + std::max<std::int64_t>(1, std::ssize(m_records));
    const IdBlock block = m_surroundings.store.reserveTrialIds(count, m_experiment->isTest);
    m_experiment.edit().idBlocks.push_back(block);
    return TrialId{numberOf(block.first) + number};
}

Trial* TrialTable::findByNumber(TrialNumber number) {
    const auto found = m_records.find(idFor(number));
    return found == m_records.end() ? nullptr : &found->second;
}

void TrialTable::reindex(Trial& trial) {
    using Standing = Candidate::Standing;
    const SearcherConfig& searcher = m_engine.config().searcher;
    const TrialNumber number = trial.candidate.number;
    // A seed without a result of its own does not stand for its setting.
    const bool counts = trial.candidate.standing != Standing::Invalid && (!trial.seeds || shareInMean(trial)) &&
                        !trial.hasWrongArgument && !m_experiment->question;
    const bool hasCompleted =
        trial.ending ? trial.ending == TrialState::Completed : trial.candidate.standing == Standing::Finished;
    const bool hasAllSeeds = !trial.seeds || trial.seeds->count == searcher.repeats;
    const std::optional<double> score = hasAllSeeds ? trial.score() : std::nullopt;
    trial.reach = counts ? reachOf(m_engine.searcher(), trial.candidate, hasCompleted, score) : -1;

    const bool waitsForSlots = trial.state == TrialState::Queued && !m_leases.isAway(number);
    m_index.update(trial.id, {.state = trial.state,
                              .queueKey = waitsForSlots ? std::optional(m_engine.queueKeyOf(number)) : std::nullopt,
                              .rank = trial.rank(searcher.smallerIsBetter),
                              .validationKey = searcher.rankKey(counts ? trial.bestValidation().value_or(NAN) : NAN)});
}

void TrialTable::update(Trial& trial) {
    if (m_engine.config().searcher.repeats > 1) {
        summariseSeeds(trial);
    }
    reindex(trial);
    markChanged(trial.id);
}

void TrialTable::summariseSeeds(const Trial& trial) {
    std::vector<Trial*> siblings;
    std::vector<double> values;
    for (const TrialNumber number : m_engine.searcher().siblingsOf(trial.candidate.number)) {
        if (Trial* sibling = findByNumber(number)) {
            siblings.push_back(sibling);
            if (const auto value = shareInMean(*sibling)) {
                values.push_back(*value);
            }
        }
    }
    const std::optional<SeedSummary> summary = summaryOfSeeds(values);
    for (Trial* sibling : siblings) {
        // Compared as bytes, so that NaN equals NaN.
        if (pack(std::exchange(sibling->seeds, summary)) != pack(summary)) {
            reindex(*sibling);
            markChanged(sibling->id);
        }
    }
}

const Trial* TrialTable::best() const {
    return m_index.ranking().empty() ? nullptr : &at(m_index.ranking().begin()->second);
}

std::optional<double> TrialTable::bestScore() const {
    return best() != nullptr ? best()->score() : std::nullopt;
}

std::optional<double> TrialTable::bestValidation() const {
    const std::optional<TrialId> id = m_index.withBestValidation();
    return id ? at(*id).bestValidation() : std::nullopt;
}

std::vector<TrialId> TrialTable::bestSettings(std::int64_t most) const {
    std::vector<TrialId> ids;
    std::set<Json> seen;
    for (const auto& [rank, id] : m_index.ranking()) {
        if (std::ssize(ids) >= most) {
            break;
        }
        if (seen.insert(at(id).hparams).second) {
            ids.push_back(id);
        }
    }
    return ids;
}

Json TrialTable::settingOf(TrialId id) const {
    const Trial& trial = at(id);
    if (!trial.candidate.draw && m_engine.config().searcher.learns() && trial.hparams.empty()) {
        refuse("trial.not_drawn");
    }
    return trial.hparams;
}

} // namespace thresher
