#pragma once

#include "gui/master/store/records/experiment.h"
#include "gui/master/store/records/trial.h"

namespace thresher {

/// Why an experiment is paused. The stored form is the code of its `reason`, which the master reads only here.
enum class PauseCause : std::uint8_t { UserOrFailures, Question, DirectionQuestion, WarmStartLost };
PauseCause pauseCauseOf(const Experiment& experiment);

/// Who or what has ended a trial from outside. It is stored in the same way.
enum class EndCause : std::uint8_t { None, KilledByUser, StoppedByUser, ExperimentEnded };
EndCause endCauseOf(const Trial& trial);
Message reasonFor(EndCause cause);

} // namespace thresher
