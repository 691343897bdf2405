#include "common/messages/tables.h"

namespace thresher {

// clang-format off
WordingTable testWording() {
    return {
        {"draft.failed", "No config could be drafted for {path}. {cause}"},
        {"draft.filled", "Filled in {key}: {value}"},
        {"draft.left_out", "resume_args stays a comment. {flaw} {cause}"},
        {"draft.no_python", "Reading it takes a python3 on the PATH."},
        {"draft.not_a_file", "It is no plain file."},
        {"draft.not_written", "What the test has filled in could not be written to {path}. {cause}"},
        {"draft.resume_crashed", "The script failed when the test resumed it with this."},
        {"draft.resume_started_over", "The script started over when the test resumed it with this."},
        {"draft.resume_unproven", "The test did not see the script go on from a checkpoint with this."},
        {"draft.saved_nothing", "The script saved no model during its test. What it saves later is kept among its outputs."},
        {"test.began_again", "It was given its checkpoint through resume_args, but began again with its first result: {line}"},
        {"test.canceled", "The test was canceled."},
        {"test.cannot_resume", "Without checkpoint_pattern and resume_args it cannot resume. So weak trials are stopped for good, and none is preempted."},
        {"test.checkpoint", "It saved a checkpoint at step {steps}: {files} ({size})."},
        {"test.did_not_leave", "It did not exit when asked, and had to be ended. Call core.preempt.should_preempt() in its loop, then save and return."},
        {"test.failed", "The trial failed. {cause}"},
        {"test.finished_first", "It reached its full length before it could be paused, so resuming was not tried."},
        {"test.ignores_operations", "It completed no searcher operation, so ASHA could not cut weak trials. Loop over core.searcher.operations(), or set searcher.time_metric and max_time."},
        {"test.metrics", "It reported these metrics: {names}."},
        {"test.no_checkpoint", "It saved no checkpoint, so a trial that is paused or fails starts again from nothing."},
        {"test.no_metric", "No metric that could rank trials was recognised in what the script printed or logged. {hint}"},
        {"test.no_objective", "It did not report the validation metric '{name}', which the searcher ranks trials by. {hint}"},
        {"test.objective", "The searcher's metric {name} was {value} at step {steps}."},
        {"test.ran", "The script started on {agent}."},
        {"test.readings", "The test has noted what was read from the script's lines."},
        {"test.resume_failed", "It failed when it was resumed from its checkpoint. {cause}"},
        {"test.resumed", "It resumed from the checkpoint of step {steps}, and went on at step {next}."},
        {"test.resumed_at_end", "It started again from the checkpoint of step {steps}, and exited with nothing left to report."},
        {"test.resuming", "Resuming from the checkpoint: step {steps}."},
        {"test.started_over", "It was given the checkpoint of step {steps}, but began again at step {next}. Load info.latest_checkpoint at its start."},
        {"test.starting", "Waiting for the trial to start. {cause}"},
        {"test.training", "Training until the first validation and checkpoint: step {steps}."},
    };
}
// clang-format on

} // namespace thresher
