#include "searcher/engine/run_outcome.h"

namespace thresher {

AfterRun judgeExit(ExitRecord::Outcome outcome, const RunContext& context) {
    using enum ExitRecord::Outcome;
    using Standing = Candidate::Standing;
    // A trial that takes its supervisor down every time must not run for ever.
    constexpr int freeLosses = 10;

    const bool isOpen = context.standing == Standing::Training || context.standing == Standing::Waiting;
    const AfterRun afterFault = context.restartsLeft > 0 ? AfterRun::Restart : AfterRun::Fail;
    if (context.hasSuccessor) {
        return outcome == Crashed ? AfterRun::Restart : AfterRun::CarryOn;
    }
    if (!isOpen) {
        // With its result in there is nothing to run again, but a crash while saving the model must not pass unseen.
        const bool crashedAtTheEnd = outcome == Crashed && !context.wasKilled && context.standing == Standing::Finished;
        return crashedAtTheEnd ? AfterRun::Fail : AfterRun::CarryOn;
    }
    switch (outcome) {
    case Finished:
        return context.isOutgrown ? AfterRun::CarryOn : AfterRun::Complete;
    case Yielded:
    case Interrupted:
        return AfterRun::CarryOn;
    case InvalidHyperparameters:
        return AfterRun::Invalidate;
    case CannotStart:
        return AfterRun::Fail;
    case Lost:
        return context.lostInARow < freeLosses ? AfterRun::CarryOn : afterFault;
    case Crashed:
        break;
    }
    return afterFault;
}

} // namespace thresher
