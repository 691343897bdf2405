#include "gui/master/services/submission_service.h"

#include "common/config/check.h"
#include "common/config/eras.h"
#include "common/config/keys.h"
#include "common/config/secrets.h"
#include "gui/master/store/store.h"
#include "searcher/analysis/insight.h"
#include "searcher/space/space.h"

#include <algorithm>
#include <ranges>

namespace thresher {
namespace {

Message whyUnfit(std::vector<Host> hosts, const Demand& demand, const ExperimentConfig& config,
                 const Experiment& experiment) {
    Message reason = whyNeverPlaced(hosts, demand);
    for (const auto& [path, folders] : config.links) {
        std::erase_if(hosts, [&](const Host& host) {
            return !folders.contains(host.name) && !folders.contains(host.name.substr(0, host.name.rfind('/'))) &&
                   !folders.contains("default") && !(host.isLocal && experiment.localLinks.contains(path));
        });
        if (!reason && whyNeverPlaced(hosts, demand)) {
            reason = {"queue.no_link", {{"path", path}}};
        }
    }
    return reason;
}

/// Rewrites the config so that each of `points` trains in full, or one drawn point if there are none. An ASHA search
/// stays one, with a single rung, because a script may read its `time_metric`.
void narrowTo(Json& config, const std::vector<Json>& points, std::int64_t repeats) {
    const bool isAsha = ExperimentConfig::from(config).searcher.judgesAtRungs();
    const char* plain = points.empty() ? "single" : "random";
    const std::string name = isAsha ? "async_halving" : plain;
    Json& searcher = config["searcher"];
    searcher.update({{"name", name},
                     {"max_trials", std::max<std::size_t>(1, points.size())},
                     {"num_rungs", 1},
                     {"sampler", "random"},
                     {"repeats", repeats}});
    searcher.emplace("max_concurrent_trials", 0);
    for (const char* key : {"learn_from", "budget_hours", "budget_gpu_hours", "target"}) {
        searcher[key] = nullptr;
    }
    if (!points.empty()) {
        searcher["start_points"] = points;
    }
    for (const Key& key : experimentKeys().child("searcher")->children) {
        if (!key.appliesTo(name)) {
            searcher.erase(key.name);
        }
    }
}

/// The point's values by dotted name, without those that the space fixes anyway.
Json searchedValuesOf(const Space& space, const Json& point, bool mustLieInside) {
    Json values = Json::object();
    for (const Hyperparameter& leaf : space) {
        const Json* value = valueOf(point, leaf);
        if (value != nullptr && (!mustLieInside || leaf.allows(*value)) &&
            (leaf.type != Hyperparameter::Type::Const || !leaf.allows(*value))) {
            values[leaf.dottedName()] = *value;
        }
    }
    return values;
}

/// The searcher must not be done with the trial after the two operations of a test.
void adaptForTest(Json& config) {
    narrowTo(config, {}, 1);
    config["max_restarts"] = 0;
    config["checkpoint_storage"]["save_trial_latest"] = 2;
    if (Json& length = config["searcher"]["max_length"]; !length.is_null()) {
        Json& count = length.is_object() ? length.front() : length;
        count = std::max<std::int64_t>(count.get<std::int64_t>(), 3);
    }
}

void reuseCode(Experiment& experiment, const Experiment& source, int revision) {
    const Revision then = source.revision(revision);
    experiment.codeFolder = then.codeFolder;
    experiment.snapshot = then.snapshot;
    experiment.localLinks = source.localLinks;
    experiment.git = then.git;
    experiment.local = source.local;
    experiment.local.tracking = {};
}

} // namespace

api::ExperimentView SubmissionService::submit(const Caller& caller, api::Submit& request) {
    m_host.admitSubmitter(caller, request.submitter, request.localLinks);
    const ConfigReport report = checkConfig(std::string(request.configText.view()), request.overrides);
    if (!report.ok()) {
        throw Failure(problemsOf(request.fileName, report), true);
    }
    Experiment experiment{.state =
                              request.isPaused && !request.isTest ? ExperimentState::Paused : ExperimentState::Active,
                          .isLocal = request.isLocal,
                          .warnings = request.warnings,
                          .config = report.config,
                          .configText = request.configText,
                          .codeFolder = request.codeFolder,
                          .localLinks = request.localLinks,
                          .git = request.git,
                          .overrides = request.overrides,
                          .isTest = request.isTest,
                          .direction = report.isDirectionGuessed ? Direction::Guessed : Direction::Known,
                          .local = request.submitter.context,
                          .isJob = request.isJob};
    Json& config = experiment.config;
    if (const Message obstacle = whyNotRunnable(report)) {
        throw Failure(obstacle, true);
    }
    experiment.owner = caller.person;
    experiment.onlyAgent = request.onlyAgent;
    if (request.cpuSlots > 0) {
        experiment.slotKind = SlotKind::Cpu;
        experiment.slotCount = std::min(request.cpuSlots, wire::mostCpuSlots);
    }
    if (request.codeOf) {
        reuseCode(experiment, m_experiments.searchOf(*request.codeOf).experiment(), 0);
        // The code may be somebody else's, but the variables of their login are not to be had with it.
        if (!request.submitter.context.environment.empty() ||
            m_experiments.searchOf(*request.codeOf).experiment().owner != caller.person) {
            experiment.local.environment = request.submitter.context.environment;
        }
    }
    if (request.isTest) {
        adaptForTest(config);
    }
    if (config["name"].is_null()) {
        config["name"] = fs::path(experiment.codeFolder).filename().string();
    }
    for (const Diagnostic& warning : report.warnings) {
        experiment.warnings.push_back(located(request.fileName, warning));
    }
    experiment.warmStart = warmStartFor(config["searcher"]);
    learnFromOthers(experiment);
    return create(std::move(experiment), request.mustFit, request.snapshot.view());
}

api::ExperimentView SubmissionService::reproduce(const Caller& caller, const api::Reproduce& request) {
    const Search& search = m_experiments.searchOf(request.trial);
    const Trial& trial = search.trials().at(request.trial);
    const Json point = search.trialTable().settingOf(trial.id);
    Experiment experiment = derivedFrom(search.experiment(), trial.revision, caller.person);
    experiment.isLocal = experiment.isLocal || request.isLocal;
    experiment.trialSeed = trial.seed;
    Json& config = experiment.config;
    config["name"] = search.experiment().name + " #" + std::to_string(numberOf(trial.id));
    const Space space =
        spaceOf(search.experiment().revision(trial.candidate.draw.value_or(Draw{}).revision).config["hyperparameters"]);
    config["hyperparameters"] = Json::object();
    for (const Hyperparameter& leaf : space) {
        if (const Json* value = valueOf(point, leaf)) {
            config["hyperparameters"][leaf.pointer()] = {{"type", "const"}, {"val", *value}};
        }
    }
    config["searcher"]["start_points"] = nullptr;
    narrowTo(config, {}, 1);
    experiment.configText = Bytes(writeYaml(config));
    return create(std::move(experiment), true, {});
}

api::ExperimentView SubmissionService::recheck(const Caller& caller, const api::Recheck& request) {
    const Search& search = m_experiments.searchOf(request.experiment);
    for (const auto& [key, count] : {std::pair{"top", request.top}, {"seeds", request.seeds}}) {
        if (count < 1 || count > 100) {
            refuse("steer.bad_count", {{"key", key}});
        }
    }
    std::vector<Json> points;
    for (const TrialId id : search.trialTable().bestSettings(request.top)) {
        const Space& space = search.config().space;
        const Json& values = points.emplace_back(searchedValuesOf(space, search.trialTable().settingOf(id), false));
        const Json whole = searchedValuesOf(space, drawPoint(space, 0, 0, values), false);
        for (const auto& [name, value] : whole.items()) {
            if (!values.contains(name)) {
                refuse("steer.lacks_value", {{"id", id}, {"name", name}});
            }
        }
    }
    if (points.empty()) {
        refuse("steer.no_results", {{"id", request.experiment}});
    }
    Experiment experiment = derivedFrom(search.experiment(), 0, caller.person);
    Json& config = experiment.config;
    config["name"] =
        search.experiment().name + " (" + std::to_string(points.size()) + " × " + std::to_string(request.seeds) + ")";
    config["reproducibility"]["experiment_seed"] = nullptr;
    narrowTo(config, points, request.seeds);
    experiment.configText = Bytes(writeYaml(config));
    return create(std::move(experiment), true, {});
}

void SubmissionService::learnFromOthers(Experiment& experiment) {
    constexpr std::size_t mostLessons = 500;
    constexpr std::size_t mostStartPoints = 3;
    Json& searcher = experiment.config["searcher"];
    const auto config = ExperimentConfig::from(experiment.config);
    std::vector<Lesson> lessons;
    for (const Json& id : searcher.value("learn_from", Json())) {
        const Search& other = m_experiments.searchOf(id.get<ExperimentId>());
        if (other.config().searcher.metric != config.searcher.metric ||
            other.config().searcher.smallerIsBetter != config.searcher.smallerIsBetter) {
            refuse("experiment.other_objective", {{"id", id}});
        }
        std::vector<Lesson> theirs = other.searcher().lessons();
        if (theirs.empty()) {
            refuse("steer.no_results", {{"id", id}});
        }
        std::ranges::move(theirs, std::back_inserter(lessons));
    }
    const std::vector<std::size_t> best = bestLessons(config, lessons);
    for (const std::size_t index : best | std::views::take(mostStartPoints)) {
        const Json values = searchedValuesOf(config.space, lessons[index].point, true);
        if (Json& points = searcher["start_points"]; std::ranges::count(points, values) == 0) {
            points.push_back(values);
        }
    }
    // The best, and an even sample of all.
    const std::size_t stride = 1 + (lessons.size() / (mostLessons - 100));
    std::set<std::size_t> kept(best.begin(), best.begin() + std::min<std::int64_t>(100, std::ssize(best)));
    for (std::size_t index = 0; index < lessons.size(); index += stride) {
        kept.insert(index);
    }
    for (const std::size_t index : kept) {
        experiment.course.lessons.push_back(std::move(lessons[index]));
    }
}

Experiment SubmissionService::derivedFrom(const Experiment& source, int revision, const std::string& owner) const {
    Experiment experiment{.isLocal = source.isLocal, .config = source.revision(revision).config};
    reuseCode(experiment, source, revision);
    experiment.owner = owner;
    if (source.owner != owner) {
        experiment.local.environment.clear();
    }
    experiment.warmStart = source.warmStart.empty() ? "" : m_experiments.usableCheckpoint(source.warmStart).uuid;
    return experiment;
}

std::string SubmissionService::warmStartFor(const Json& searcher) const {
    if (const Json& trial = searcher.at("source_trial_id"); !trial.is_null()) {
        if (const auto source = m_surroundings.store.experimentOf(trial.get<TrialId>())) {
            m_experiments.trash().refuseIfHolds(*source);
        }
        const Checkpoint* checkpoint = m_checkpoints.newest(trial.get<TrialId>());
        if (checkpoint == nullptr) {
            checkpoint = m_checkpoints.latest(trial.get<TrialId>());
        }
        if (checkpoint == nullptr) {
            refuse("trial.no_checkpoint", {{"id", trial}});
        }
        return checkpoint->uuid;
    }
    const Json& uuid = searcher.at("source_checkpoint_uuid");
    return uuid.is_null() ? "" : m_experiments.usableCheckpoint(uuid).uuid;
}

api::ExperimentView SubmissionService::create(Experiment experiment, bool mustFit, std::string_view code) {
    const auto typed = ExperimentConfig::from(experiment.config);
    if (typed.after) {
        const Experiment& before = m_experiments.searchOf(*typed.after).experiment();
        // Outputs may hold their owner's secrets.
        if (typed.takesOutputs && before.owner != experiment.owner) {
            refuse("after.not_owner", {{"id", before.id}});
        }
        if (hasEnded(before.state) && before.state != ExperimentState::Completed) {
            refuse("after.not_completed", {{"id", before.id}, {"state", before.state}});
        }
    }
    const std::vector<Host> hosts = m_capacity.hostsOf(m_capacity.slotsByAgent());
    // Asking for this machine by name goes before a label that is meant for the servers.
    experiment.agentLabel =
        experiment.isLocal && m_fleet.agent(localAgentName).settings.label.empty() ? "" : typed.agentLabel;
    if (!experiment.onlyAgent.empty()) {
        experiment.agentLabel = m_fleet.agent(experiment.onlyAgent).settings.label;
    }
    const Demand demand = m_capacity.withDefaults({.slots = typed.slotsPerTrial,
                                                   .isLocal = experiment.isLocal,
                                                   .kind = experiment.slotKind,
                                                   .agent = experiment.onlyAgent,
                                                   .label = experiment.agentLabel,
                                                   .maySpanHosts = !typed.isSingleHost},
                                                  hosts);
    // This machine's slots are not yet those that it will change over to.
    const bool changesOver = demand.isLocal && demand.kind && demand.kind != m_fleet.agent(localAgentName).offered.kind;
    if (const Message unfit = changesOver ? Message{} : whyUnfit(hosts, demand, typed, experiment)) {
        if (mustFit) {
            throw Failure(unfit, true);
        }
        experiment.warnings.push_back(unfit);
    }
    if (displayText(experiment.config).find(Secrets::mask) != std::string::npos) {
        experiment.warnings.push_back({"experiment.lacks_secret"});
    }
    if (!experiment.warmStart.empty() && !experiment.isTest) {
        m_checkpoints.markWarmStartSource(experiment.warmStart);
    }
    if (Json& seed = experiment.config["reproducibility"]["experiment_seed"]; seed.is_null()) {
        seed = m_surroundings.randomSeed();
    }
    if (experiment.snapshot.empty()) {
        experiment.snapshot = m_surroundings.store.addSnapshot(code);
    }
    experiment.id = m_surroundings.store.reserveExperimentId(experiment.isTest);
    experiment.name = experiment.config["name"];
    experiment.created = m_surroundings.now();
    if (experiment.state == ExperimentState::Paused || experiment.awaitsPredecessor()) {
        experiment.idleSince = experiment.created;
    }
    return m_experiments.add(experiment);
}

} // namespace thresher
