#pragma once

#include "gui/client/test_run.h"

namespace thresher::cli {

Json toJson(const TestReport& test);
/// The log if it has failed, each line with what was read from it, the findings, and the choices of a question.
void printTest(const TestReport& test);

} // namespace thresher::cli
