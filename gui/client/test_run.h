#pragma once

#include "gui/client/client.h"
#include "gui/client/draft_marks.h"

namespace thresher {

/// A line that a plain script has printed or logged, and what was read from it.
struct LineReading {
    std::string text;
    /// Numbers by their names.
    Json values;
    /// Null where the line does not tell.
    Json step;
    Json epoch;
    THRESHER_FIELDS(LineReading, text, values, step, epoch)
};

struct TestReport {
    std::vector<Finding> findings;
    Json hparams;
    std::vector<SeriesName> metrics;
    /// The end of the trial's log.
    std::vector<LogChunk> log;
    std::vector<LineReading> readings;
    /// The quantity that those readings took for the objective.
    std::string objective;
    /// What the script's own parser had; null if none was seen.
    Json options;
    std::optional<RunQuestion> question;
    /// The input of `completedDraft`. The findings describe the config with these answers filled in.
    DraftAnswers answers;

    [[nodiscard]] bool hasPassed() const {
        return std::ranges::count(findings, Finding::Grade::Bad, &Finding::grade) == 0;
    }
};

/// Runs one trial to its first validation and checkpoint, resumes it, and says what it saw. Its experiment is deleted
/// afterwards. `onStep` is called several times a second, and ends the test by returning false.
/// A draft takes up to three such trials: to see what the script reports and saves, and to try what that fills in.
TestReport runTest(Client& client, api::Submit request, const std::function<bool(const Message&)>& onStep);

} // namespace thresher
