#pragma once

#include "gui/client/test_run.h"

namespace thresher::cli {

Json toJson(const TestReport& test);
/// Prints the log of a failed test, each line with what was read from it, the findings, and the choices of a question.
void printTest(const TestReport& test);

} // namespace thresher::cli
