#include "gui/client/table_export.h"

#include "gui/client/trial_list.h"
#include "searcher/analysis/curve_table.h"

#include <cmath>

namespace thresher {
namespace {

std::map<std::int64_t, double> validationsOf(Client& client, TrialId trial, const std::string& name,
                                             std::vector<Message>& losses) {
    std::map<std::int64_t, double> values;
    const auto lost = client.forEachPage({trial, {validationGroup, name}}, [&](const Points& points) {
        std::ranges::for_each(points, [&](const Point& point) { values[point.step] = point.value; });
    });
    losses.insert(losses.end(), lost.begin(), lost.end());
    return values;
}

/// A script may count its steps in batches, and its length in epochs.
double lengthPerStep(Client& client, const api::ExperimentView& experiment, const std::vector<api::TrialView>& trials) {
    std::pair<std::int64_t, std::int64_t> known;
    const auto stepsOf = [](const api::TrialView& trial) {
        return trial.state == TrialState::Completed && trial.last ? trial.last->step : 0;
    };
    if (!experiment.rungSteps.empty()) {
        known = *experiment.rungSteps.rbegin();
    } else if (const auto longest = std::ranges::max_element(trials, {}, stepsOf); longest != trials.end()) {
        const Json then = client.call(api::GetConfig{experiment.id, longest->revision}).config;
        known = {ExperimentConfig::from(then).searcher.length, stepsOf(*longest)};
    }
    const auto [length, steps] = known;
    return length > 0 && steps > 0 ? static_cast<double>(length) / static_cast<double>(steps) : 1;
}

} // namespace

std::string curveTableOf(Client& client, ExperimentId id, std::vector<Message>& losses) {
    const auto experiment = client.call(api::GetExperiment{id});
    const auto config = ExperimentConfig::from(client.call(api::GetConfig{id}).config);
    const SearcherConfig& searcher = config.searcher;
    const std::vector<api::TrialView> trials = listTrials(client, id);
    const double scale = lengthPerStep(client, experiment, trials);
    CurveTable table;
    for (const api::TrialView& trial : trials) {
        std::map<std::int64_t, double> times;
        if (!searcher.timeMetric.empty()) {
            times = validationsOf(client, trial.id, searcher.timeMetric, losses);
        }
        std::map<std::int64_t, double> curve;
        for (const auto& [step, value] : validationsOf(client, trial.id, searcher.metric, losses)) {
            const double unscaled = times.contains(step) ? times[step] : NAN;
            const double length = searcher.timeMetric.empty() ? static_cast<double>(step) * scale : unscaled;
            if (std::abs(length) < 1e18) {
                curve[std::llround(std::ceil(length - 1e-6))] = value;
            }
        }
        // What the searcher was told, which a script may not have reported otherwise.
        const Candidate& candidate = trial.candidate;
        for (std::size_t rung = 0; rung < candidate.rungsReached(); ++rung) {
            const double value = candidate.repeat ? candidate.repeat->results[rung] : candidate.results[rung].value;
            if (const auto length = experiment.brackets.at(candidate.bracket).rungs.at(rung);
                length > 0 && std::isfinite(value)) {
                curve[length] = value;
            }
        }
        if (!curve.empty()) {
            table.rows.push_back({trial.hparams, {curve.begin(), curve.end()}});
        }
    }
    if (table.rows.empty()) {
        refuse("steer.no_results", {{"id", id}});
    }
    return table.csv(config.space, searcher.metric);
}

} // namespace thresher
