#include "searcher/analysis/measured_lessons.h"

#include <cmath>
#include <numeric>

namespace thresher {
namespace {

/// Without the placeholders that keep a trial's place in the rungs.
std::vector<double> measuredResults(const Candidate& trial, std::optional<double> finalResult) {
    std::vector<double> results = trial.ownResults();
    const auto firstGap = std::ranges::find_if_not(results, [](double value) { return std::isfinite(value); });
    if (trial.standing != Candidate::Standing::Withdrawn) {
        results.erase(firstGap == results.end() ? firstGap : firstGap + 1, results.end());
        return results;
    }
    results.erase(firstGap, results.end());
    if (finalResult) {
        results.push_back(*finalResult);
    }
    return results;
}

/// NaN if none is finite.
double meanOfFinite(std::vector<double> values) {
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    return values.empty() ? NAN : std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

} // namespace

std::vector<Lesson> measuredLessons(const Searcher& searcher, const std::vector<Entrant>& entrants) {
    struct Setting {
        const Json* point = nullptr;
        std::map<std::int64_t, std::vector<double>> seeds;
    };
    std::map<std::int64_t, Setting> settings;
    for (const auto& [number, finalResult] : entrants) {
        const Candidate& trial = searcher.candidate(number);
        if (!trial.draw || trial.standing == Candidate::Standing::Invalid) {
            continue;
        }
        const std::vector<double> results = measuredResults(trial, finalResult);
        const std::vector<std::int64_t>& rungs = searcher.rungsOf(trial);
        for (std::size_t rung = 0; rung < std::min(results.size(), rungs.size()); ++rung) {
            Setting& setting = settings[searcher.settingOf(number)];
            setting.point = &trial.draw->point;
            setting.seeds[rungs[rung]].push_back(results[rung]);
        }
    }
    std::vector<Lesson> lessons;
    for (const auto& [number, setting] : settings) {
        Lesson& lesson = lessons.emplace_back(Lesson{*setting.point});
        for (const auto& [length, values] : setting.seeds) {
            lesson.values[length] = meanOfFinite(values);
        }
    }
    return lessons;
}

} // namespace thresher
