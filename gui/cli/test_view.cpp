#include "gui/cli/test_view.h"

#include "gui/cli/output.h"
#include "gui/cli/question_view.h"
#include "gui/cli/views.h"

#include <iostream>

namespace thresher::cli {
namespace {

std::string logOf(const TestReport& test) {
    std::string log;
    std::ranges::for_each(test.log, [&](const LogChunk& chunk) { log += chunk.text(); });
    return log;
}

void printReadings(const TestReport& test) {
    std::vector<Row> rows;
    for (const LineReading& line : test.readings) {
        std::vector<std::string> read;
        for (const auto& [name, place] : {std::pair{"epoch ", line.epoch}, std::pair{"step ", line.step}}) {
            if (!place.is_null()) {
                read.push_back(name + displayText(place));
            }
        }
        for (const auto& [name, value] : line.values.items()) {
            read.push_back(name + " = " + displayText(value) + (name == test.objective ? " (the objective)" : ""));
        }
        rows.push_back({"| " + line.text});
        rows.push_back({"    read: " + (read.empty() ? "nothing" : listText(read))});
    }
    printTable(rows);
    std::cout << (rows.empty() ? "" : "\n");
}

/// A test's experiment is gone, so the answer is no command, and goes into the config.
Json questionJson(const RunQuestion& question) {
    Json shown = api::toJson(question, ExperimentId{});
    for (Json& choice : shown["choices"]) {
        choice.erase("command");
    }
    return shown;
}

} // namespace

Json toJson(const TestReport& test) {
    return {{"ok", test.hasPassed()},
            {"checks", api::toJson(test.findings)},
            {"hparams", test.hparams},
            {"options", test.options},
            {"metrics", test.metrics},
            {"readings", test.readings},
            {"question", test.question ? questionJson(*test.question) : Json()},
            {"log", logOf(test)}};
}

void printTest(const TestReport& test) {
    std::cout << (test.hasPassed() ? "" : logOf(test) + "\n");
    printReadings(test);
    printFindings(test.findings);
    if (test.question) {
        printChoices(*test.question);
    }
}

} // namespace thresher::cli
