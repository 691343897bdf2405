#include "common/message_catalog.h"

#include <map>

namespace thresher {

// Codes and their arguments are stored in workspaces: add to them freely, but never rename one.
// clang-format off
const char* englishTemplate(std::string_view code) {
    static const std::map<std::string_view, const char*> templates{
        {"agent.added_already", "That agent has been added already, as {agent}."},
        {"agent.already_running", "An agent is already running on {path}."},
        {"agent.bad_name", "'{agent}' cannot be the name of a server."},
        {"agent.bad_slot_count", "The number of CPU slots must be from 1 to {limit}."},
        {"agent.in_use", "{agent} still has runs or checkpoints. With --force they are given up: its files stay where they are, but Thresher no longer reaches them."},
        {"agent.not_added", "{agent} was not added. {cause}"},
        {"agent.offline", "The checkpoint is on {agent}, which is offline."},
        {"agent.older_epoch", "The agent belongs to a newer copy of this workspace."},
        {"agent.other_workspace", "The agent belongs to another workspace. Start one with its own --state folder."},
        {"agent.unknown", "There is no server called '{agent}'."},

        {"checkpoint.damaged", "Checkpoint {uuid} is damaged: {path} is missing, or has changed since it was saved."},
        {"checkpoint.deleted", "Checkpoint {uuid} has been deleted. The checkpoint_storage.save_* keys decide which are kept."},
        {"checkpoint.not_here", "Checkpoint {uuid} is not on this machine."},
        {"checkpoint.odd_file", "A checkpoint can hold only files and folders, and {path} is neither."},
        {"checkpoint.unknown", "There is no checkpoint {uuid}."},

        {"cli.cannot_write", "The output could not be written."},
        {"cli.csv_or_json", "Give either --csv or --json."},
        {"cli.no_command", "{help}"},
        {"cli.usage", "{cause}. {hint}\nSee `{command} --help`."},

        {"config.asha_needs_length", "ASHA needs the length of a full trial: set searcher.max_length, as in {epochs: 20}, or time_metric with max_time."},
        {"config.bad_choice", "{key} is '{value}', but must be one of: {choices}. {hint}"},
        {"config.bad_override", "'{text}' is not of the form a.b=value. {cause}"},
        {"config.belongs_at_top", "It belongs at the top level, not indented."},
        {"config.count_needs_grid", "{key}.count has no effect, because only the grid searcher reads it."},
        {"config.empty_range", "{key} needs minval below maxval, but they are {low} and {high}. For one value, write just the value."},
        {"config.foreign_searcher", "The {name} searcher is not supported. Use adaptive_asha, async_halving, random, grid or single."},
        {"config.grid_needs_count", "{key} needs a count under the grid searcher: the number of points on its axis."},
        {"config.grid_too_large", "The grid has {points} points, and the limit is a million. Use fewer, or the random or adaptive_asha searcher."},
        {"config.in_file", "{file}:{line}:{column}: {problem}"},
        {"config.in_override", "--set: {problem}"},
        {"config.int_range", "{key} is an int, so minval and maxval must be whole numbers within ±2^53."},
        {"config.log_exponents", "The ends of a log range are exponents, so {key} runs from {low} to {high}. For 1e-5 to 1e-1, write minval: -5 and maxval: -1."},
        {"config.max_slots_too_small", "resources.max_slots is below the {slots} slots of one trial, so none could start."},
        {"config.missing_key", "{key} is required."},
        {"config.no_effect", "{key} has no effect in Thresher."},
        {"config.not_a_map", "A config is a YAML map with at least the keys entrypoint and searcher."},
        {"config.not_above", "{key} is {value}, but must be above {limit}."},
        {"config.not_for", "{key} has no effect with {selected}."},
        {"config.overruled", "{key} has no effect, because {by} is set."},
        {"config.problems", "{lines}"},
        {"config.range_without_type", "{key} has no type, so it is a group of constants and is not searched. Add type: int, double, log or categorical."},
        {"config.time_pair", "searcher.time_metric and searcher.max_time go together: set both."},
        {"config.too_big", "{key} is {value}, but must be at most {limit}."},
        {"config.too_large", "{path} is larger than {limit}, which is too large for a config."},
        {"config.too_small", "{key} is {value}, but must be at least {limit}."},
        {"config.trial_class", "The entrypoint {entrypoint} names a Trial class, which Thresher cannot run. Give a command, such as `python3 train.py`."},
        {"config.unknown_key", "Unknown key {key}. {hint}"},
        {"config.variables_form", "Write variables as a list, with a line `- NAME=value` for each."},
        {"config.wrong_type", "{key} must be {expected}, not {found}."},

        {"download.canceled", "The download was canceled. Starting it again continues it."},
        {"download.would_overwrite", "{path} exists with other contents. Choose another folder, or allow overwriting (--overwrite)."},

        {"entrypoint.ignored", "The entrypoint runs {script}, which .gitignore or .detignore keeps from the trials. Add the line `!{script}` to .detignore."},
        {"entrypoint.missing", "The entrypoint runs {script}, which is not in {folder}. {hint}"},

        {"experiment.ended", "Experiment {id} is already {state}."},
        {"experiment.failed", "No trial succeeded. Trial {trial}: {cause}"},
        {"experiment.ignores_operations", "The script does not complete searcher.operations(), so ASHA cannot cut weak trials. Loop over the operations, or set searcher.time_metric and max_time."},
        {"experiment.invalid_draws", "The search ended because the script refused nearly all hyperparameters as invalid. Narrow their ranges."},
        {"experiment.not_ended", "Experiment {id} is {state}. Cancel it, or wait for its end, first."},
        {"experiment.promoted_without_checkpoint", "Trial {trial} was promoted without a checkpoint, so it trains again from the start. Save one at the end of each operation, or set searcher.stop_once."},
        {"experiment.some_failed", "{count} of the trials failed. Trial {trial}: {cause}"},
        {"experiment.unknown", "There is no experiment {id}."},
        {"experiment.warm_starts_another", "Experiment {other} starts its trials from a checkpoint of experiment {id}, and has not ended."},

        {"file.error", "{path}: {cause}."},
        {"file.escapes", "The path {path} would leave its folder."},
        {"file.not_private", "{path} must be a folder that is yours alone, because Thresher's sockets are in it. Remove it, or have its owner do so."},

        {"found.text", "the text '{value}'"},
        {"found.value", "{value}"},

        {"general.did_you_mean", "Did you mean '{name}'?"},
        {"general.list", "{items}"},
        {"general.unexpected", "Unexpected error: {cause}"},

        {"link.bad_address", "'{address}' is not an address of the form tcp://host:port."},
        {"link.bad_key", "'{key}' is not a key, which is 64 hexadecimal digits."},
        {"link.cannot_listen", "Cannot listen on {address}: {cause}."},
        {"link.closed", "The connection was closed."},
        {"link.damaged_key", "{path} does not hold a key. Remove it to have a new one made."},
        {"link.handshake_failed", "The handshake failed. Check that the key is this agent's, from `thresher-agentd --print-key`."},
        {"link.key_refused", "The agent does not accept this master's key. Start it with --allow and the key from `thresher key`."},
        {"link.other_protocol", "The other side speaks protocol {theirs}, and this side {ours}. Use the same release on both; `thresher shutdown` of the old release stops its programs."},
        {"link.silent", "The agent does not answer."},
        {"link.superseded", "The agent has taken another connection."},
        {"link.unreachable", "Nothing listens at its address."},

        {"master.lost", "The connection to the master was lost."},
        {"master.no_answer", "The master does not answer. Its log is {log}."},
        {"master.was_shut_down", "The master was shut down. Searches go on when it is started again."},
        {"master.shut_down", "The master was shut down. Experiment {id} goes on when one is started again."},

        {"metric.apart", "The searcher's metric and its time_metric must come in the same report."},
        {"metric.never_reported", "The script exited without reporting the validation metric '{name}', which the searcher ranks by. {hint}"},
        {"metric.not_reported", "Validation metrics are arriving, but not '{name}', which the searcher needs. {hint}"},
        {"metric.other_group", "It is reported under {group}, but only validation metrics count."},
        {"metric.reported_instead", "The script reports: {names}."},

        {"preview.bracket", "Bracket {number}: rungs at {rungs} {unit}, reached by about {reaching} trials."},
        {"preview.budget", "About {budget} {unit} in all: {percent}% of the {full} that training every trial in full would take."},
        {"preview.in_full", "Trials: {trials}, each trained for {length} {unit}."},
        {"preview.promotion", "ASHA with pause-and-promote: {trials} trials of up to {length} {unit}."},
        {"preview.stopping", "ASHA with stopping: {trials} trials of up to {length} {unit}."},
        {"preview.to_their_end", "Trials: {trials}, each run until its script exits."},
        {"preview.units", "units"},

        {"queue.checkpoint_offline", "Waiting for {agent}, which holds its checkpoint and is offline."},
        {"queue.max_concurrent", "Waiting: max_concurrent_trials is {trials}."},
        {"queue.max_slots", "Waiting: max_slots is {slots}."},
        {"queue.no_agent", "Waiting for an agent to connect."},
        {"queue.no_agent_of_kind", "Waiting for an agent with {kind} slots, on which this experiment began."},
        {"queue.slots_busy", "Waiting for a free slot."},
        {"queue.too_large", "Cannot start: a trial needs {slots} slots, and the largest agent has {largest}."},

        {"run.called_off", "The run was called off before it started."},
        {"run.cannot_execute", "The entrypoint {program} cannot be run: {cause}."},
        {"run.exited", "The script exited with status {status}. {output}"},
        {"run.finished", "The script exited with status 0."},
        {"run.from_checkpoint", "It resumes from checkpoint {uuid}, of step {steps}."},
        {"run.given_up", "The run was given up, because {agent} was removed."},
        {"run.gone", "{agent} no longer has the run."},
        {"run.interrupted", "The run was ended by Thresher."},
        {"run.invalid_hp", "The script refused its hyperparameters as invalid."},
        {"run.last_words", "Its last line: {line}"},
        {"run.signalled", "The script was ended by signal {signal} ({name}). {output}"},
        {"run.started", "Run {run} starts on {agent}. {from}"},
        {"run.supervisor_lost", "The run was lost with its supervisor, through no fault of the script. {cause}"},
        {"run.supervisor_stopped", "The run's supervisor was told to stop, as when a machine shuts down."},
        {"run.yielded", "The script has done all that it was asked to, and exited."},

        {"search.continues", "Passed rung {rung} (length {length}) in place {rank} of {of}; cut-off {cutoff}."},
        {"search.no_places", "Stopped at rung {rung} (length {length}) in place {rank} of {of}: too few trials reached the rung for one to be promoted."},
        {"search.not_finite", "Stopped at rung {rung} (length {length}): its result is {value}, which ranks last."},
        {"search.promoted", "Promoted from rung {rung} (length {length}) in place {rank} of {of}; cut-off {cutoff}."},
        {"search.stopped", "Stopped at rung {rung} (length {length}) in place {rank} of {of}; cut-off {cutoff}."},
        {"search.too_few", "Waiting at rung {rung} (length {length}) in place {rank} of {of}, for more results to compare with."},
        {"search.waiting", "Waiting at rung {rung} (length {length}) in place {rank} of {of}; cut-off {cutoff}."},

        {"snapshot.cannot_pack", "The code could not be packed: {cause}"},
        {"snapshot.cannot_unpack", "The code could not be unpacked on the agent: {cause}"},
        {"snapshot.damaged", "The code arrived damaged on the agent."},
        {"snapshot.is_workspace", "{path} is both the code's folder and the workspace. Give the workspace a folder of its own."},
        {"snapshot.no_folder", "The code's folder {path} does not exist."},
        {"snapshot.skipped", "{path} is left out of the code, because it is not a readable file or folder."},
        {"snapshot.too_large", "The code in {path} is {size}, and the limit is {limit}. The largest parts are {largest}. List what trials do not need in .detignore or .gitignore."},

        {"store.damaged_block", "A block of metrics in the workspace is damaged."},
        {"store.error", "The workspace's database {path} failed: {cause}."},
        {"store.newer_format", "The workspace has format {found}, from a newer Thresher; this one knows up to {known}. It was left untouched."},

        {"trial.exited_early", "The script exited before the searcher had finished with it."},
        {"trial.experiment_stopped", "Its experiment was stopped."},
        {"trial.killed", "It was killed by the user."},
        {"trial.no_checkpoint", "Trial {id} has no stored checkpoint to start from."},
        {"trial.restarted", "Restart {count}. {cause}"},
        {"trial.unknown", "There is no trial {id}."},

        {"type.assignment", "a list of NAME=value"},
        {"type.boolean", "true or false"},
        {"type.command", "a command, as text or as a list of arguments"},
        {"type.integer", "a whole number"},
        {"type.length", "a whole number, or one of {batches: N}, {records: N} and {epochs: N}"},
        {"type.list", "a list"},
        {"type.map", "a map of keys"},
        {"type.number", "a finite number"},
        {"type.text", "text"},
        {"type.values", "a list of one or more values"},

        {"worker.bad_request", "The request was not understood: {cause}"},
        {"worker.no_length", "searcher.operations() needs a length: set searcher.max_length in the config."},

        {"workspace.has_master", "{path} already has a master: a window, or `thresher serve`."},
        {"workspace.no_home", "HOME is not set. Name a workspace with --workspace or THRESHER_WORKSPACE."},
        {"workspace.unusable", "{path} cannot be the workspace: {cause}."},

        {"yaml.bad_merge", "<< takes a map, or a list of maps."},
        {"yaml.complex_key", "A key must be plain text. Put quotes around a value that starts with a brace."},
        {"yaml.not_utf8", "This text is not UTF-8. Save the file as UTF-8."},
        {"yaml.repeated_key", "The key {key} is given twice; the first is on line {line}."},
        {"yaml.second_document", "A config is one YAML document, and a second starts here."},
        {"yaml.syntax", "This is not valid YAML: {cause}."},
        {"yaml.unknown_tag", "The tag {tag} is not supported. Write the value itself."},
    };
    const auto found = templates.find(code);
    return found == templates.end() ? nullptr : found->second;
}
// clang-format on

} // namespace thresher
