#pragma once

#include "common/base/ids.h"
#include "common/wire/run_question.h"

namespace thresher::cli {

/// Each choice with its evidence, and the command that picks it.
void printQuestion(const RunQuestion& question, ExperimentId experiment);
/// For a test, whose experiment is gone: each choice with the key that picks it in the config.
void printChoices(const RunQuestion& question);

} // namespace thresher::cli
