#include "common/config/check.h"
#include "common/messages/wording.h"
#include "searcher/methods/searcher.h"

#include <chrono>
#include <iostream>

/// The real searcher, one trial at a time: bench_samplers CONFIG_TEXT [RESULTS]
/// It prints each trial's hyperparameters, and reads its value. With RESULTS, it prints instead how many milliseconds
/// each suggestion takes once there are so many.
namespace thresher {
namespace {

void suggest(Searcher& searcher, TrialNumber number) {
    if (auto fit = searcher.takeFit()) {
        fit->wanted = 1;
        searcher.stock(sampling::propose(*fit));
    }
    searcher.begin(number);
}

void converse(Searcher& searcher) {
    for (TrialNumber number = 0; !searcher.isDone(); ++number) {
        suggest(searcher, number);
        std::cout << toStrictJson(searcher.hyperparameters(number)) << '\n' << std::flush;
        std::string value;
        std::getline(std::cin, value);
        searcher.report(number, 1, std::stod(value));
    }
}

void timeSuggestions(Searcher& searcher, std::int64_t results) {
    for (TrialNumber number = 0; !searcher.isDone(); ++number) {
        const auto began = std::chrono::steady_clock::now();
        number < results ? void(searcher.begin(number)) : suggest(searcher, number);
        double squares = 0;
        for (const Json& value : searcher.hyperparameters(number)) {
            squares += value.get<double>() * value.get<double>();
        }
        searcher.report(number, 1, squares);
        if (number >= results) {
            std::cout << std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count()
                      << '\n';
        }
    }
}

} // namespace
} // namespace thresher

int main(int argc, char** argv) {
    using namespace thresher;
    const Message error = errorOf([&] {
        const ConfigReport report = checkConfig(argc > 1 ? argv[1] : "");
        if (!report.ok()) {
            throw Failure(problemsOf("config", report), true);
        }
        Searcher searcher(ExperimentConfig::from(report.config));
        searcher.start();
        argc > 2 ? timeSuggestions(searcher, std::stoll(argv[2])) : converse(searcher);
    });
    std::cerr << wording(error);
    return error ? 1 : 0;
}
