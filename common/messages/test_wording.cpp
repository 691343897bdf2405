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
        {"test.at_epoch", "epoch {number}"},
        {"test.at_report", "report {number}"},
        {"test.at_step", "step {number}"},
        {"test.began_again", "It was given its checkpoint through resume_args, but began again with its first result: {line}"},
        {"test.canceled", "The test was canceled."},
        {"test.cannot_resume", "Without checkpoint_pattern and resume_args it cannot resume. So weak trials are stopped for good, and none is preempted."},
        {"test.checkpoint", "It saved a checkpoint at {place}: {files} ({size})."},
        {"test.did_not_leave", "It did not exit when asked, and had to be ended. Call core.preempt.should_preempt() in its loop, then save and return."},
        {"test.failed", "The trial failed. {cause}"},
        {"test.finished_first", "It reached its full length before it could be paused, so resuming was not tried."},
        {"test.ignores_operations", "It completed no searcher operation, so ASHA could not cut weak trials. Loop over core.searcher.operations(), or set searcher.time_metric and max_time."},
        {"test.maximises_loss", "{name} sounds better when it is smaller, but smaller_is_better is false. The search would keep the worst trials."},
        {"test.metrics", "It reported these metrics: {names}."},
        {"test.minimises_score", "{name} sounds better when it is larger, but smaller_is_better is true. The search would keep the worst trials."},
        {"test.no_checkpoint", "It saved no checkpoint, so a trial that is paused or fails starts again from nothing."},
        {"test.no_metric", "No metric that could rank trials was recognised in what the script printed or logged. {hint}"},
        {"test.no_objective", "It did not report the validation metric '{name}', which the searcher ranks trials by. {hint}"},
        {"test.objective", "The searcher's metric {name} was {value} at {place}."},
        {"test.ran", "The script started on {agent}."},
        {"test.readings", "The test has noted what was read from the script's lines."},
        {"test.resume_failed", "It failed when it was resumed from its checkpoint. {cause}"},
        {"test.resumed", "It resumed from the checkpoint of {place}, and went on at {next}."},
        {"test.resumed_at_end", "It started again from the checkpoint of {place}, and exited with nothing left to report."},
        {"test.resuming", "Resuming from the checkpoint: {place}."},
        {"test.started_over", "It was given the checkpoint of {place}, but began again at {next}. Load info.latest_checkpoint at its start."},
        {"test.starting", "Waiting for the trial to start. {cause}"},
        {"test.training", "Training until the first validation and checkpoint: {place}."},
    };
}
// clang-format on

} // namespace thresher
