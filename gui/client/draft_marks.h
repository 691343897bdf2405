#pragma once

#include "common/base/message.h"

#include <optional>

namespace thresher {

/// Which of a draft's marked lines a test may fill in: those that the user has neither changed nor overruled.
struct OpenLines {
    bool objective = false;
    bool pattern = false;
    bool resume = false;
    /// A file that the script names, for one that saves only at its end, which a test does not reach.
    std::string patternGuess;
};
OpenLines openLinesOf(const std::string& config, const std::vector<std::string>& overrides = {});

/// What tests have found for those lines.
struct DraftAnswers {
    std::optional<std::string> objective;
    /// Empty if the script has saved nothing.
    std::optional<std::string> pattern;
    /// Why the draft's guess is left out; empty if it works.
    std::optional<Message> resumeFlaw;
};

/// The config with its open lines filled in and unmarked. All its other bytes stay.
std::string completedDraft(const std::string& config, const DraftAnswers& answers);

} // namespace thresher
