#include "agentd/away/lone_search.h"

#include <ranges>

namespace thresher::away {
namespace {

std::vector<Candidate> candidatesIn(const Plan& plan) {
    const auto candidates = std::views::values(plan.candidates);
    return {candidates.begin(), candidates.end()};
}

} // namespace

LoneSearch::LoneSearch(Plan& heldPlan, Machine& machine)
    : plan(heldPlan), engine(ExperimentConfig::from(plan.terms.spec.config), candidatesIn(plan), Searcher::Scope::Share,
                             plan.terms.course),
      trials(plan, engine), notices(plan, machine, engine, trials), checkpoints(plan, machine, engine, trials),
      journals(plan, machine, engine, trials, notices, checkpoints), runs(plan, machine, engine, trials, notices) {}

} // namespace thresher::away
