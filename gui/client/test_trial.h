#pragma once

#include "gui/client/test_run.h"

#include <algorithm>

namespace thresher {

/// As `searcher.metric`, this lets the reader of a script's output choose the objective.
constexpr std::string_view anyObjective = "?";

using OnStep = std::function<bool(const Message&)>;

struct TestedTrial {
    TestReport report;
    std::vector<api::OutputFile> outputs;

    [[nodiscard]] const Finding* finding(std::string_view subject) const {
        const auto found = std::ranges::find(report.findings, subject, &Finding::subject);
        return found == report.findings.end() ? nullptr : &*found;
    }
    [[nodiscard]] bool hasRun() const { return finding("run")->grade == Finding::Grade::Good; }
    [[nodiscard]] bool wasCanceled() const { return finding("run")->text.code == "test.canceled"; }
};

/// Runs one trial of a test to its end, judges it, and deletes its experiment.
TestedTrial testOneTrial(Client& client, const api::Submit& request, const OnStep& onStep);

/// The first line with the objective. Null unless that line tells how far the script is.
const LineReading* firstResultIn(const std::vector<LineReading>& lines, const std::string& objective);

} // namespace thresher
