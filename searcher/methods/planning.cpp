#include "searcher/methods/planning.h"

#include "searcher/methods/method_registry.h"

#include <algorithm>
#include <span>

namespace thresher {
namespace {

void refuseShrinking(const ExperimentConfig& before, const ExperimentConfig& after) {
    const SearcherConfig& was = before.searcher;
    const SearcherConfig& now = after.searcher;
    if (now.maxTrials < was.maxTrials) {
        refuse("steer.only_rises", {{"key", "max_trials"}, {"value", was.maxTrials}});
    }
    if (now.length != was.length && (was.length == 0 || now.unit != was.unit)) {
        refuse("steer.other_unit");
    }
    if (now.length < was.length) {
        refuse("steer.only_rises",
               {{"key", was.timeMetric.empty() ? "max_length" : "max_time"}, {"value", was.length}});
    }
    if (now.coversGrid() && before.space != after.space) {
        refuse("steer.grid");
    }
}

} // namespace

std::vector<BracketPlan> planSearch(const ExperimentConfig& config) {
    return methodOf(config.searcher).plan(config);
}

std::vector<BracketPlan> plansOf(const Course& course, const ExperimentConfig& config) {
    if (!course.plans.empty()) {
        return course.plans;
    }
    std::vector<BracketPlan> all = planSearch(config);
    all.push_back({.rungs = {config.searcher.length}, .cuts = false});
    return all;
}

Course revisedCourse(const Course& course, const ExperimentConfig& before, const ExperimentConfig& after) {
    refuseShrinking(before, after);
    const SearcherConfig& searcher = after.searcher;
    Course next = course;
    ++next.revision;
    next.plans = plansOf(course, before);
    const std::span drawing = std::span(next.plans).first(next.plans.size() - 1);
    const std::int64_t added = searcher.maxTrials - before.searcher.maxTrials;
    std::vector<std::int64_t> trials;
    std::int64_t undealt = added;
    for (const BracketPlan& plan : drawing) {
        trials.push_back(plan.trials + (added * plan.trials / before.searcher.maxTrials));
        undealt -= trials.back() - plan.trials;
    }
    trials.front() += undealt;
    const auto concurrency = methodOf(searcher).concurrency(after, trials);
    for (std::size_t index = 0; index < drawing.size(); ++index) {
        drawing[index].trials = trials[index];
        drawing[index].concurrency = concurrency[index];
    }
    for (BracketPlan& plan : next.plans) {
        if (plan.rungs.back() < searcher.length) {
            plan.rungs.push_back(searcher.length);
        }
    }
    return next;
}

} // namespace thresher
