#include "gui/master/experiment/state/causes.h"

namespace thresher {

PauseCause pauseCauseOf(const Experiment& experiment) {
    const std::string& code = experiment.reason.code;
    if (code == "question.open") {
        return PauseCause::Question;
    }
    if (code == "direction.question") {
        return PauseCause::DirectionQuestion;
    }
    return code == "experiment.warm_start_lost" ? PauseCause::WarmStartLost : PauseCause::UserOrFailures;
}

EndCause endCauseOf(const Trial& trial) {
    const std::string& code = trial.reason.code;
    if (code == "trial.killed") {
        return EndCause::KilledByUser;
    }
    if (code == "trial.stopped_by_user") {
        return EndCause::StoppedByUser;
    }
    // An export ends the trials that were open in it.
    const bool wasCutOff = code == "trial.experiment_stopped" || code == "parcel.unfinished";
    return wasCutOff ? EndCause::ExperimentEnded : EndCause::None;
}

Message reasonFor(EndCause cause) {
    switch (cause) {
    case EndCause::KilledByUser:
        return {"trial.killed"};
    case EndCause::StoppedByUser:
        return {"trial.stopped_by_user"};
    case EndCause::ExperimentEnded:
        return {"trial.experiment_stopped"};
    case EndCause::None:
        break;
    }
    return {};
}

} // namespace thresher
