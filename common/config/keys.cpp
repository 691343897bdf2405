#include "common/config/keys.h"

#include "common/config/experiment_config.h"
#include "common/config/search_methods.h"

#include <algorithm>
#include <functional>
#include <tuple>

namespace thresher {
namespace {

using namespace key_types;
using Names = std::vector<std::string>;

constexpr double mostTrials = 1e6;
constexpr double mostRungs = 32;
constexpr double longest = 1e15;
constexpr double largestCount = 1e9;

Key unused(std::string name, const Names& childNames = {}) {
    Key key{.name = std::move(name), .type = childNames.empty() ? Any : Group, .acts = false};
    for (const std::string& child : childNames) {
        key.children.push_back({.name = child});
    }
    return key;
}

Key group(std::string name, std::vector<Key> acting, const Names& unusedNames) {
    for (const std::string& child : unusedNames) {
        acting.push_back(unused(child));
    }
    return {.name = std::move(name), .type = Group, .children = std::move(acting)};
}

Key count(std::string name, std::string help, Json fallback, double minimum) {
    return {.name = std::move(name),
            .type = Integer,
            .help = std::move(help),
            .fallback = std::move(fallback),
            .minimum = minimum,
            .maximum = largestCount};
}

Key period(std::string name, std::string help) {
    return {.name = std::move(name),
            .type = Length,
            .help = std::move(help),
            .fallback = Json{{"batches", 0}},
            .minimum = 0,
            .maximum = longest};
}

/// Has ExperimentConfig::from copy the key's value, if it has one, to `field`.
template <class Owner, class Value>
Key into(Value Owner::* field, Key key) {
    key.readInto = [field](const Json& value, ExperimentConfig& config) {
        Owner& owner = std::get<Owner&>(std::tie(config, config.searcher, config.retention));
        owner.*field = value.get<Value>();
    };
    return key;
}

Names methodsThat(const std::function<bool(const MethodTraits&)>& hasTrait) {
    Names names;
    for (const MethodTraits& method : methodTraits) {
        if (hasTrait(method)) {
            names.emplace_back(method.name);
        }
    }
    return names;
}

// clang-format off
Key searcherKeys() {
    const Names withRungs = methodsThat(&MethodTraits::judgesAtRungs);
    const Names adaptive{"adaptive_asha"};
    const Names drawing = methodsThat(&MethodTraits::drawsSettings);
    const Names withSeveralSettings = methodsThat(std::not_fn(&MethodTraits::hasOneSetting));
    const auto methods = enumNames(MethodName{});
    return {.name = "searcher", .type = Group, .required = true, .selector = "name", .children = {
        into(&SearcherConfig::method,
             {.name = "name", .type = Choice, .help = "How trials are chosen and cut.", .required = true,
              .choices = Names(methods.begin(), methods.end())}),
        into(&SearcherConfig::metric,
             {.name = "metric", .type = Text, .help = "The validation metric that ranks trials. With `\"\"`, they are only recorded.", .required = true}),
        into(&SearcherConfig::smallerIsBetter,
             {.name = "smaller_is_better", .type = Boolean, 
              .help = "Which way the metric ranks. Without it, the metric's name decides, and else smaller is better."}),
        {.name = "score", .type = Choice,
         .help = "What ranks a trial: its best validation, its last, or the mean of its recent ones. `auto` is `best`, but `mean` for a noisy metric.",
         .fallback = "auto", .choices = {"auto", "best", "last", "mean"}},
        {.name = "max_length", .type = Length,
         .help = "How long a trial trains in full. ASHA needs this, or `time_metric` with `max_time`.",
         .minimum = 1, .maximum = longest},
        into(&SearcherConfig::maxTrials,
             {.name = "max_trials", .type = Integer, .help = "How many trials to draw.", .required = true,
              .minimum = 1, .maximum = mostTrials, .onlyFor = drawing}),
        into(&SearcherConfig::maxConcurrentTrials,
             {.name = "max_concurrent_trials", .type = Integer,
              .help = "How many trials may run at once. 0 leaves it to the searcher.", .fallback = 16,
              .minimum = 0, .maximum = mostTrials, .onlyFor = withSeveralSettings}),
        into(&SearcherConfig::divisor,
             {.name = "divisor", .type = Number,
              .help = "One trial in this many passes a rung, and each rung is this many times longer than the last.",
              .fallback = 4, .above = 1, .onlyFor = withRungs}),
        into(&SearcherConfig::stopOnce,
             {.name = "stop_once", .type = Boolean,
              .help = "Stop weak trials for good at a rung, instead of pausing them for a later promotion.",
              .fallback = false, .onlyFor = withRungs}),
        into(&SearcherConfig::timeMetric,
             {.name = "time_metric", .type = Text,
              .help = "A validation metric that says how far a trial has come. Selects the stopping rule.",
              .onlyFor = withRungs}),
        {.name = "max_time", .type = Integer, .help = "The value of `time_metric` at full length.",
         .minimum = 1, .maximum = longest, .onlyFor = withRungs},
        into(&SearcherConfig::numRungs,
             {.name = "num_rungs", .type = Integer, .help = "The rungs of the one bracket.", .required = true,
              .minimum = 1, .maximum = mostRungs, .onlyFor = {"async_halving"}}),
        into(&SearcherConfig::mode,
             {.name = "mode", .type = Choice, .help = "How many gentler brackets run beside the one that cuts earliest.",
              .fallback = "standard", .choices = {"aggressive", "standard", "conservative"}, .onlyFor = adaptive}),
        into(&SearcherConfig::maxRungs,
             {.name = "max_rungs", .type = Integer, .help = "The most rungs in a bracket.", .fallback = 5,
              .minimum = 1, .maximum = mostRungs, .onlyFor = adaptive}),
        into(&SearcherConfig::bracketRungs,
             {.name = "bracket_rungs", .type = IntegerList,
              .help = "The rung count of each bracket, in place of `mode` and `max_rungs`.", .fallback = Json::array(),
              .minimum = 1, .maximum = mostRungs, .onlyFor = adaptive}),
        {.name = "sampler", .type = Choice,
         .help = "How hyperparameters are drawn. `auto` picks a model, which learns from the results so far.",
         .fallback = "random", .choices = {"random", "sobol", "tpe", "forest", "gp", "auto"}},
        into(&SearcherConfig::startPoints,
             {.name = "start_points", .type = ValueList,
              .help = "The first trials' hyperparameters, a map for each. Those that it leaves out are drawn.",
              .onlyFor = drawing}),
        {.name = "learn_from", .type = IntegerList,
         .help = "Earlier experiments. Their best settings go first, and a model learns from all of their trials.",
         .minimum = 1, .maximum = largestCount, .onlyFor = drawing},
        into(&SearcherConfig::repeats,
             {.name = "repeats", .type = Integer,
              .help = "Run each setting with this many seeds, and rank it by their mean.", .fallback = 1,
              .minimum = 1, .maximum = 100}),
        into(&SearcherConfig::budgetHours,
             {.name = "budget_hours", .type = Number, .help = "End the search after so many hours, not counting pauses.",
              .above = 0, .maximum = 1e6}),
        into(&SearcherConfig::budgetGpuHours,
             {.name = "budget_gpu_hours", .type = Number,
              .help = "End the search once its runs have held slots for so many hours in all.", .above = 0, .maximum = 1e6}),
        into(&SearcherConfig::target,
             {.name = "target", .type = Number, .help = "End the search once a trial's metric is this good."}),
        count("source_trial_id", "Start every trial from this trial's newest checkpoint.", {}, 1),
        {.name = "source_checkpoint_uuid", .type = Text, .help = "Start every trial from this checkpoint."},
    }};
}

Key rootKeys() {
    return group("", {
        {.name = "name", .type = Text, .help = "Shown in lists. Without it, the name of the code's folder."},
        {.name = "description", .type = Text, .help = "Free text, shown with the experiment."},
        {.name = "project", .type = Text, .help = "Groups experiments in the window and in lists."},
        {.name = "labels", .type = TextList, .help = "Shown with the experiment.", .fallback = Json::array()},
        {.name = "entrypoint", .type = Command,
         .help = "What a trial runs, in a fresh copy of the code: text for `sh -c`, or a list of arguments.",
         .required = true},
        {.name = "args_style", .type = Choice,
         .help = "A plain script gets the hyperparameters in this way, apart from those that the entrypoint names.",
         .choices = {"argparse", "equals", "hydra", "env", "json", "yaml", "switches", "spaced", "bare", "hydra_append",
                     "hydra_override", "json_text", "optuna"}},
        into(&ExperimentConfig::after,
             count("after", "Start only once the experiment with this id has completed.", {}, 1)),
        group("metrics", {
            {.name = "source", .type = Choice, .help = "Where a plain script's metrics are read.",
             .choices = {"auto", "output", "tensorboard", "csv", "logged", "none"}},
            {.name = "pattern", .type = Command,
             .help = "A regular expression for its output, or a list of them. Each named group is a metric."},
            {.name = "path", .type = Text, .help = "The CSV file, or the folder of event files. It may have wildcards."},
            {.name = "result_every", .type = Number,
             .help = "For a script that does not say how far it is: the part of `max_length` between two results, in its unit.",
             .above = 0, .maximum = 1e15},
        }, {}),
        {.name = "checkpoint_pattern", .type = Text,
         .help = "The files or folders that a plain script saves. Each new one becomes a checkpoint."},
        {.name = "resume_args", .type = Command,
         .help = "The arguments that make a plain script go on from a checkpoint."},
        group("mpi", {
            count("ranks_per_host", "Run the entrypoint through mpirun, with this many ranks on each host.", {}, 1),
            count("threads_per_rank", "Each rank's OMP_NUM_THREADS. Without it, the ranks share the trial's cores.", {}, 1),
            {.name = "command", .type = Command, .help = "What stands for `mpirun`, with any options of your own."},
        }, {}),
        {.name = "context", .type = Text,
         .help = "The code's folder, from the config's own. A folder on the command line goes before it."},
        into(&ExperimentConfig::links,
             {.name = "links", .type = Links,
              .help = "Paths in the code that are not copied, each with its folder on the servers, or a map of such folders by server.",
              .fallback = Json::object()}),
        {.name = "hyperparameters", .type = Hyperparameters, .help = "The search space.", .fallback = Json::object()},
        {.name = "data", .type = FreeMap, .help = "Handed to the script as `user_data`.", .fallback = Json::object()},
        into(&ExperimentConfig::maxRestarts,
             count("max_restarts", "How often a trial that fails starts again from its newest checkpoint.", 5, 0)),
        into(&ExperimentConfig::preemptionTimeoutSeconds,
             count("preemption_timeout", "Seconds that a trial has to exit once asked, before it gets SIGTERM.", 3600, 0)),
        into(&ExperimentConfig::stallSeconds,
             count("stall_timeout", "Seconds without a new step after which a trial is restarted. Without it, a stall is only flagged.", {}, 0)),
        {.name = "log_limit_mb", .type = Number,
         .help = "The megabytes of a trial's log that are kept: half from its start, and half from its end.",
         .fallback = 16, .above = 0, .maximum = 1e6},
        {.name = "output_limit_mb", .type = Number,
         .help = "The megabytes of a run's outputs that are kept. The largest files are left out first. Without it, all are kept.",
         .minimum = 0, .maximum = 1e9},
        {.name = "checkpoint_policy", .type = Choice,
         .help = "Built-in loops: save after a validation that is the experiment's best, after all, or after none.",
         .fallback = "best", .choices = {"best", "all", "none"}},
        period("min_validation_period", "Built-in loops: validate this often, as well as at each rung."),
        period("min_checkpoint_period", "Built-in loops: save this often, as well as at each rung and pause."),
        count("scheduling_unit", "Built-in loops: batches between reports of training metrics.", 100, 1),
        {.name = "perform_initial_validation", .type = Boolean, .help = "Built-in loops: validate at step 0.",
         .fallback = false},
        {.name = "records_per_epoch", .type = Integer,
         .help = "Built-in loops: the size of an epoch in lengths. 0 means the training set.", .fallback = 0,
         .minimum = 0, .maximum = longest},
        searcherKeys(),
        group("resources", {
            into(&ExperimentConfig::slotsPerTrial,
                 count("slots_per_trial", "Slots for each trial: on one machine if any has that many, else on several.", 1, 0)),
            into(&ExperimentConfig::maxSlots,
                 count("max_slots", "The most slots that the experiment holds at once.", {}, 1)),
            {.name = "weight", .type = Number, .help = "Its share of the slots, among experiments of its priority.",
             .fallback = 1, .above = 0, .maximum = largestCount},
            {.name = "priority", .type = Integer, .help = "1 is the most urgent. It takes slots from higher numbers.",
             .fallback = 42, .minimum = 1, .maximum = 99},
            {.name = "agent_label", .type = Text, .help = "Run only on servers with this label."},
            {.name = "is_single_node", .type = Boolean, .help = "Never spread a trial over several machines.",
             .fallback = false},
        }, {"resource_pool", "shm_size", "devices", "native_parallel", "slots"}),
        group("checkpoint_storage", {
            {.name = "type", .type = Text,
             .help = "`shared_fs` keeps checkpoints under `host_path`, and `s3` or `gcs` in `bucket`. Otherwise they stay in each agent's folder."},
            {.name = "host_path", .type = Text, .help = "For `shared_fs`: a folder that the servers share."},
            {.name = "storage_path", .type = Text, .help = "For `shared_fs`: a folder within `host_path`."},
            {.name = "bucket", .type = Text, .help = "For `s3` and `gcs`: its name."},
            {.name = "prefix", .type = Text, .help = "For `s3` and `gcs`: a folder in the bucket. Nothing outside it is touched."},
            {.name = "endpoint_url", .type = Text, .help = "For `s3`: the address of a service other than Amazon's."},
            {.name = "access_key", .type = Text, .help = "For `s3`, with `secret_key`. Without them, each server's own credentials are used."},
            {.name = "secret_key", .type = Text, .help = "For `s3`, with `access_key`."},
            into(&RetentionConfig::trialLatest,
                 count("save_trial_latest", "Keep this many of each trial's newest checkpoints.", 1, 0)),
            into(&RetentionConfig::trialBest,
                 count("save_trial_best", "Keep this many of each trial's best checkpoints.", 1, 0)),
            into(&RetentionConfig::experimentBest,
                 count("save_experiment_best", "Keep this many of the experiment's best checkpoints.", 0, 0)),
        }, {"propagation", "container_path", "checkpoint_path",
            "tensorboard_path", "container",
            "connection_string", "account_url", "credential", "hdfs_url", "hdfs_path", "user"}),
        group("environment", {
            {.name = "environment_variables", .type = Variables,
             .help = "Set for every trial: a list of `NAME=value`, or such lists under `cpu` and `cuda`.",
             .fallback = Json::array()},
            {.name = "requirements", .type = Text,
             .help = "Each server builds a Python environment from this `uv.lock`, `pyproject.toml` or requirements file. `auto` finds it."},
            {.name = "image", .type = Any,
             .help = "Trials run in this container: a name in a registry, the path of a SIF file, or either under `cpu` and `cuda`."},
            {.name = "force_pull_image", .type = Boolean, .help = "Pull the image although the server has one of that name.",
             .fallback = false},
            {.name = "registry_auth", .type = Any,
             .help = "For a private registry: a map with `username`, `password` and `serveraddress`."},
        }, {"ports", "proxy_ports", "add_capabilities", "drop_capabilities", "pod_spec"}),
        {.name = "bind_mounts", .type = Any,
         .help = "The server's folders that the container sees: a list of maps with `host_path`, `container_path` and `read_only`."},
        group("webhook", {
            {.name = "url", .type = Text, .help = "Is sent a message when the search ends, fails or stalls."},
            {.name = "format", .type = Choice, .help = "The form of that message. `auto` tells it from the URL.",
             .fallback = "auto", .choices = {"auto", "json", "slack", "ntfy"}},
            {.name = "events", .type = TextList, .help = "Only these of `ended`, `failed` and `stalled`."},
        }, {}),
        group("reproducibility", {
            into(&ExperimentConfig::seed,
                 {.name = "experiment_seed", .type = Integer,
                  .help = "Decides every draw and trial seed. Without it, one is chosen at submission.",
                  .minimum = 0, .maximum = 4294967295.0}),
        }, {}),
        group("optimizations", {
            count("aggregation_frequency", "PyTorchTrial: batches for each step of the optimizers.", 1, 1),
            {.name = "average_aggregated_gradients", .type = Boolean,
             .help = "PyTorchTrial: average those batches' gradients, and do not add them.", .fallback = true},
            {.name = "average_training_metrics", .type = Boolean,
             .help = "PyTorchTrial: average training metrics over the ranks.", .fallback = true},
            {.name = "mixed_precision", .type = Choice, .help = "PyTorchTrial: any but O0 trains under autocast.",
             .fallback = "O0", .choices = {"O0", "O1", "O2", "O3"}},
        }, {"gradient_compression", "tensor_fusion_threshold", "tensor_fusion_cycle_time", "auto_tune_tensor_fusion",
            "grad_updates_size_file"}),
        unused("profiling", {"enabled", "begin_on_batch", "end_after_batch", "sync_timings"}),
        unused("retention_policy", {"log_retention_days"}),
        unused("slurm", {"slots_per_node", "gpu_type", "sbatch_args"}),
        unused("pbs", {"slots_per_node", "pbsbatch_args"}),
        unused("integrations", {"pachyderm", "webhooks"}),
    }, {"workspace",  "log_policies", "debug", "data_layer", "security",
        "tensorboard_storage", "internal"});
}

Key typedHyperparameterKeys() {
    const Names ranges{"int", "double", "loguniform", "log"};
    const Names plainRanges{"int", "double"};
    const Names continua{"double", "loguniform"};
    return {.type = Group, .selector = "type", .children = {
        {.name = "type", .type = Choice, .help = "What is drawn.", .required = true,
         .choices = {"const", "int", "double", "loguniform", "log", "categorical"}},
        {.name = "val", .type = Any, .help = "The value.", .required = true, .onlyFor = {"const"}},
        {.name = "vals", .type = ValueList, .help = "The values to pick from.", .required = true,
         .onlyFor = {"categorical"}},
        {.name = "minval", .type = Number, .help = "The lower end; for `log`, its exponent.", .required = true,
         .onlyFor = ranges},
        {.name = "maxval", .type = Number, .help = "The upper end, which is only drawn by `int` or with a `step`; for `log`, its exponent.",
         .required = true, .onlyFor = ranges},
        {.name = "base", .type = Number, .help = "The base of the exponents.", .required = true, .above = 0,
         .onlyFor = {"log"}},
        {.name = "log", .type = Boolean, .help = "Draw on a log scale. Both ends must be above 0.", .onlyFor = plainRanges},
        {.name = "step", .type = Number, .help = "Only `minval` and the values that lie whole steps above it.", .above = 0,
         .onlyFor = plainRanges},
        {.name = "weights", .type = ValueList, .help = "The odds of each of `vals` in random draws.", .onlyFor = {"categorical"}},
        {.name = "normal", .type = ValueList,
         .help = "A mean and a deviation: draw from that normal distribution, within the ends. On a log scale, they are those of the natural logarithm.",
         .onlyFor = continua},
        {.name = "beta", .type = ValueList, .help = "Two shapes: draw from that beta distribution, stretched between the ends.",
         .onlyFor = continua},
        {.name = "round_to", .type = Number, .help = "Round each draw to a multiple of this. A whole number gives whole numbers.",
         .above = 0, .onlyFor = continua},
        {.name = "count", .type = Integer,
         .help = "Evenly spaced points. `grid` needs it or a `step`; other searchers draw freely.",
         .minimum = 1, .maximum = mostTrials, .onlyFor = ranges},
        {.name = "when", .type = FreeMap,
         .help = "Only trials with this value of another hyperparameter get it. A list means any of its values."},
    }};
}
// clang-format on

} // namespace

bool Key::appliesTo(const std::string& selected) const {
    return onlyFor.empty() || std::ranges::find(onlyFor, selected) != onlyFor.end();
}

std::vector<std::string> Key::childNames() const {
    Names names(children.size());
    std::ranges::transform(children, names.begin(), &Key::name);
    return names;
}

const Key* Key::child(std::string_view childName) const {
    const auto found = std::ranges::find(children, childName, &Key::name);
    return found == children.end() ? nullptr : &*found;
}

const Key& experimentKeys() {
    static const Key keys = rootKeys();
    return keys;
}

const Key& hyperparameterKeys() {
    static const Key keys = typedHyperparameterKeys();
    return keys;
}

const std::vector<std::string>& lengthUnits() {
    static const Names units{"batches", "records", "epochs"};
    return units;
}

const std::vector<std::string>& deviceNames() {
    static const Names names{"cpu", "cuda", "gpu", "rocm"};
    return names;
}

} // namespace thresher
