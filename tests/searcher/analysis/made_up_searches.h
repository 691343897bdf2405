#pragma once

#include "searcher/analysis/measured_lessons.h"
#include "tests/support/suite.h"

#include <cmath>
#include <deque>

namespace thresher::test {

/// A training whose hyperparameters have known effects.
struct MadeUpTraining {
    const char* name;
    const char* space;
    /// The hyperparameters that matter, most first. Those of one tier are close, and may come in any order. The others
    /// have no effect on the result.
    std::vector<std::vector<std::string>> tiers;
    /// The loss after so many epochs. `noise` gives standard normal numbers.
    double (*loss)(const Json& point, double epochs, const std::function<double()>& noise);
    /// Whether it crashes on its way to so many epochs. `luck` is from 0 to 1.
    bool (*crashes)(const Json& point, double epochs, double luck);
};

inline double numberAt(const Json& point, const char* name) {
    return point.at(name).get<double>();
}

/// A loss that falls from 3 towards `last`.
inline double fallingTo(double last, double epochs) {
    return last + ((3 - last) * std::exp(-0.5 * epochs));
}

inline const std::vector<MadeUpTraining>& madeUpTrainings() {
    using Noise = const std::function<double()>&;
    static const std::vector<MadeUpTraining> all{
        // The best rate hangs on the optimiser, and far above it the loss explodes. The batch size sets only the noise,
        // and with the depth whether memory runs out.
        {"transformer",
         R"(lr: {type: log, base: 10, minval: -4, maxval: -1.523}, decay: {type: log, base: 10, minval: -3, maxval: -1},
            batch: {type: categorical, vals: [64, 128, 256]}, optimizer: {type: categorical, vals: [adamw, sgd, lion]},
            dropout: {type: double, minval: 0, maxval: 0.6}, depth: {type: int, minval: 4, maxval: 12})",
         {{"lr", "optimizer"}, {"dropout", "depth", "decay"}},
         [](const Json& point, double epochs, Noise noise) -> double {
             const std::map<std::string, double> bestRates{{"adamw", -3}, {"sgd", -2.3}, {"lion", -3.7}};
             const double off = std::log10(numberAt(point, "lr")) - bestRates.at(point["optimizer"]);
             const double quality = 0.8 - (0.13 * off * off) -
                                    (0.015 * std::pow(std::log10(numberAt(point, "decay")) + 1.7, 2)) -
                                    (0.6 * std::pow(numberAt(point, "dropout") - 0.15, 2)) +
                                    (0.008 * (numberAt(point, "depth") - 6)) + (0.008 * noise());
             const double done = 1 - std::exp(-0.3 * std::pow(10, 0.25 * std::min(off, 0.4)) * epochs);
             const double loss = 4.6 - ((4.6 - (3 * (1 - std::max(quality, 0.08)))) * done) +
                                 (0.5 * noise() / std::sqrt(numberAt(point, "batch")));
             if (off > 1.4 || (off > 1.2 && epochs > 1)) {
                 return NAN;
             }
             return off > 0.9 ? std::min(1e6, loss * std::pow(10, 5 * (epochs - 0.5))) : loss;
         },
         [](const Json& point, double /*epochs*/, double /*luck*/) {
             return numberAt(point, "batch") * numberAt(point, "depth") >= 2300;
         }},
        // Each matters a ninth as much as the last. One run in twelve crashes for no reason.
        {"slopes",
         R"(a: {type: double, minval: 0, maxval: 1}, b: {type: double, minval: 0, maxval: 1},
            c: {type: double, minval: 0, maxval: 1}, d: {type: double, minval: 0, maxval: 1},
            e: {type: int, minval: 1, maxval: 8})",
         {{"c"}, {"a"}, {"d"}},
         [](const Json& point, double epochs, Noise noise) {
             const double last = numberAt(point, "c") - (numberAt(point, "a") / 3) + (numberAt(point, "d") / 9);
             return fallingTo(1 + last, epochs) + (0.015 * noise());
         },
         [](const Json& /*point*/, double /*epochs*/, double luck) { return luck < 1.0 / 12; }},
        // A bowl that ends in NaN, and a category. A third of an idle range crashes.
        {"bowl",
         R"(rate: {type: log, base: 10, minval: -5, maxval: -1}, kind: {type: categorical, vals: [p, q, r, s]},
            workers: {type: int, minval: 1, maxval: 12}, idle: {type: double, minval: 0, maxval: 1})",
         {{"rate"}, {"kind"}},
         [](const Json& point, double epochs, Noise noise) -> double {
             const double off = std::log10(numberAt(point, "rate")) + 3.2;
             const double last = 0.5 + (0.4 * off * off) + (point["kind"] == "q" ? 0 : 0.3);
             return off > 1.8 ? NAN : fallingTo(last, epochs) + (0.02 * noise());
         },
         [](const Json& point, double /*epochs*/, double /*luck*/) { return numberAt(point, "workers") > 8; }},
        // Two that matter only together. Half of an idle category crashes, and only after its first result.
        {"ridge",
         R"(x: {type: double, minval: -1, maxval: 1}, y: {type: double, minval: -1, maxval: 1},
            z: {type: double, minval: -1, maxval: 1}, loader: {type: categorical, vals: [old, new]},
            idle: {type: log, base: 2, minval: 0, maxval: 8})",
         {{"x", "y"}, {"z"}},
         [](const Json& point, double epochs, Noise noise) {
             const double last = 1.5 + (numberAt(point, "x") * numberAt(point, "y")) + (0.15 * numberAt(point, "z"));
             return fallingTo(last, epochs) + (0.02 * noise());
         },
         [](const Json& point, double epochs, double luck) {
             return point["loader"] == "new" && epochs > 1 && luck < 0.5;
         }},
        // Much noise, many idle ones, and one that applies to a single optimiser. The best widths often crash.
        {"needle",
         R"(width: {type: int, minval: 8, maxval: 512, log: true}, solver: {type: categorical, vals: [adam, sgd]},
            momentum: {type: double, minval: 0, maxval: 1, when: {solver: sgd}},
            i: {type: double, minval: 0, maxval: 1}, j: {type: double, minval: 0, maxval: 1},
            k: {type: int, minval: 0, maxval: 5}, l: {type: categorical, vals: [1, 2, 3]},
            m: {type: log, base: 10, minval: -3, maxval: 0})",
         {{"width"}, {"momentum"}},
         [](const Json& point, double epochs, Noise noise) {
             const double last =
                 2.6 - (0.2 * std::log2(numberAt(point, "width"))) - (0.7 * (point.value("momentum", 0.5) - 0.5));
             return fallingTo(last, epochs) + (0.06 * noise());
         },
         [](const Json& point, double /*epochs*/, double luck) {
             return numberAt(point, "width") > 256 && luck < 0.4;
         }}};
    return all;
}

inline ExperimentConfig madeUpConfig(const std::string& space, const std::string& sampler, int seed, int trials = 60) {
    return configWith("name: adaptive_asha, max_length: 16, max_concurrent_trials: 4, sampler: " + sampler +
                          ", max_trials: " + std::to_string(trials),
                      "reproducibility: {experiment_seed: " + std::to_string(seed) + "}\nhyperparameters: {" + space +
                          "}");
}

/// Runs the real searcher with four workers. A model is fitted anew after every third result.
inline std::vector<Lesson> lessonsOfSearch(const ExperimentConfig& config, const MadeUpTraining& training) {
    Searcher searcher(config);
    sampling::Dice dice(config.seed);
    std::normal_distribution bell;
    std::deque<TrialNumber> running;
    std::set<TrialNumber> begun;
    Searcher::Changes changes = searcher.start();
    for (int result = 0;; ++result) {
        for (const TrialNumber number : changes) {
            if (searcher.target(number) > 0 && std::ranges::count(running, number) == 0) {
                searcher.begin(running.emplace_back(number));
                begun.insert(number);
            }
        }
        if (running.empty()) {
            break;
        }
        if (const auto fit = result % 3 == 0 ? searcher.takeFit() : std::nullopt) {
            searcher.stock(sampling::propose(*fit));
        }
        const TrialNumber number = running.front();
        running.pop_front();
        const Json point = searcher.hyperparameters(number);
        const auto epochs = static_cast<double>(searcher.target(number));
        changes = training.crashes(point, epochs, std::uniform_real_distribution()(dice))
                      ? searcher.withdraw(number)
                      : searcher.report(number, searcher.target(number),
                                        training.loss(point, epochs, [&] { return bell(dice); }));
    }
    std::vector<Entrant> entrants;
    std::ranges::transform(begun, std::back_inserter(entrants), [](TrialNumber number) { return Entrant{number}; });
    return measuredLessons(searcher, entrants);
}

} // namespace thresher::test
