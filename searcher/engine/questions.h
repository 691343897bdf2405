#pragma once

#include "common/config/experiment_config.h"
#include "common/wire/run_question.h"

/// When a run's question counts, how it is put, and what answers it. The master and a lone agent share these rules.
namespace thresher {

/// Whether the search must wait for the answer.
bool holdsUp(const RunQuestion& question, const SearcherConfig& searcher, bool hasCompletedTrial);

/// Whether all trials start over with an answer, because rungs have judged them by what was in doubt.
bool answerStartsOver(const SearcherConfig& searcher);

/// Adds the choices that only another trial has offered.
void addChoices(RunQuestion& question, const RunQuestion& other);

/// The `key=value` that picks the choice.
std::string assignmentOf(const RunQuestion& question, const RunQuestion::Choice& choice);
/// The same as a whole command for a shell.
std::string commandOf(const RunQuestion& question, const RunQuestion::Choice& choice, ExperimentId experiment);

/// What is asked, without the ways to answer.
Message matterOf(const RunQuestion& question);
/// With a command for each choice.
Message askingOf(const RunQuestion& question, ExperimentId experiment);

/// A key of the config, and its new value.
struct ConfigAnswer {
    std::string group;
    std::string key;
    Json value;

    /// As `--set` takes it.
    [[nodiscard]] std::string assignment() const { return group + "." + key + "=" + toStrictJson(value); }
};

/// Takes the answer out of the assignments, if it is among them. Refuses a value that answers nothing.
std::optional<ConfigAnswer> takeAnswer(const RunQuestion& question, std::vector<std::string>& assignments);

} // namespace thresher
