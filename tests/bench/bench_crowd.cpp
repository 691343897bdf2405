#include "tests/simulation/lab.h"

#include <cmath>
#include <format>

/// How busy the real master keeps 500 slots under `sampler: auto`, until the last trial has begun. A step takes one to
/// three seconds, a message up to 20 ms, and a fit up to 1.5 s.
namespace thresher::simulation {
namespace {

constexpr int slotsEach = 50;
constexpr int servers = 10;
constexpr std::int64_t trials = 4000;

void measure() {
    World world(1);
    std::set<TrialId> begun;
    std::vector<std::pair<Millis, Millis>> steps;
    world.script = {.loss =
                        [](const RunSpec& spec, std::int64_t step) {
                            const double x = spec.hparams["x"];
                            const double y = spec.hparams["y"];
                            return std::hypot(x - 0.3, y - 0.6) + (y / static_cast<double>(10 * step));
                        },
                    .stepTime =
                        [&](const RunSpec& spec) {
                            begun.insert(spec.id.trial);
                            return steps.emplace_back(world.now(), world.between(1000, 3000)).second;
                        }};
    Lab lab(world);
    lab.longestDelay = 20;
    lab.startMaster();
    for (int server = 0; server < servers; ++server) {
        lab.addSite({SlotKind::Cpu, slotsEach});
    }
    lab.runUntil(3000);
    const std::string config =
        std::format("entrypoint: run\nhyperparameters: {{x: &unit {{type: double, minval: 0, maxval: 1}}, y: *unit}}\n"
                    "searcher: {{name: async_halving, sampler: auto, metric: loss, max_length: 16, num_rungs: 3, "
                    "max_trials: {}, max_concurrent_trials: {}}}",
                    trials, servers * slotsEach);
    lab.referee().setLimits(ExperimentId{1}, {trials});
    lab.ask(api::Submit{.configText = Bytes(config), .codeFolder = "/code"});
    const Millis began = world.now();
    lab.runUntil(3'600'000, [&] { return std::ssize(begun) == trials; });
    double used = 0;
    for (const auto& [start, length] : steps) {
        used += static_cast<double>(std::min(length, world.now() - start));
    }
    const auto all = lab.store().trials(ExperimentId{1});
    const auto modelled = std::ranges::count_if(all, [](const Trial& trial) {
        return trial.candidate.draw && (trial.candidate.draw->origin == "tpe" || trial.candidate.draw->origin == "gp");
    });
    std::cout << std::format("{:.1f}% busy; a model chose {} of {} trials\n",
                             100 * used / static_cast<double>((world.now() - began) * servers * slotsEach), modelled,
                             begun.size())
              << std::flush;
}

} // namespace
} // namespace thresher::simulation

int main() {
    thresher::simulation::measure();
}
