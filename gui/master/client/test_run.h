#pragma once

#include "gui/master/client/client.h"

namespace thresher {

struct TestReport {
    std::vector<Finding> findings;
    Json hparams;
    std::vector<SeriesName> metrics;
    /// The end of the trial's log.
    std::vector<LogChunk> log;

    [[nodiscard]] bool hasPassed() const {
        return std::ranges::count(findings, Finding::Grade::Bad, &Finding::grade) == 0;
    }
};

/// Runs one trial to its first validation and checkpoint, resumes it, and says what it saw. Its experiment is deleted
/// afterwards. `onStep` is called several times a second, and ends the test by returning false.
TestReport runTest(Client& client, api::Submit request, const std::function<bool(const Message&)>& onStep);

} // namespace thresher
