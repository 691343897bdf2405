#include "gui/master/experiment/runs/run_specs.h"

namespace thresher {
namespace {

Gang gangOf(const Run& run, const std::string& agent) {
    const MeetingRecord meeting = run.meeting.value_or(MeetingRecord{});
    Gang gang{.chiefAddresses = run.chiefAddresses, .port = meeting.port, .secret = meeting.secret};
    for (const RunPart& member : run.parts()) {
        if (member.agent == agent) {
            gang.rank = static_cast<int>(gang.hosts.size());
        }
        gang.hosts.push_back(member.agent);
        gang.slotCounts.push_back(static_cast<int>(member.slots.size()));
    }
    return gang;
}

} // namespace

RunSpec RunSpecs::common(const std::string& agent, bool onGpus) const {
    const ExperimentConfig& config = m_engine.config();
    const LocalContext local = agent == localAgentName ? m_experiment->local : LocalContext{};
    return {.experiment = m_experiment->id,
            .snapshot = m_experiment->snapshot,
            .command = config.command,
            .variables = onGpus ? config.gpuVariables : config.cpuVariables,
            .config = m_experiment->config,
            .fullLength = config.searcher.length,
            .unit = config.searcher.unit,
            .metric = config.searcher.metric,
            .smallerIsBetter = config.searcher.smallerIsBetter,
            .preemptionTimeoutSeconds = config.preemptionTimeoutSeconds,
            .links = linksOn(agent),
            .sharedFolder = config.sharedFolder,
            .neededBytes = m_demands.lackedBytes(),
            .logLimit = config.logLimit,
            .stallSeconds = config.stallSeconds,
            .timeMetric = config.searcher.timeMetric,
            .outputLimit = config.outputLimit,
            .environment = local.environment,
            .neighbours = local.neighbours,
            .isTest = m_experiment->isTest,
            .inheritance = m_experiment->inheritance.value_or(Inheritance{}),
            .tracking = local.tracking,
            .foundNames = m_experiment->foundNames};
}

RunSpec RunSpecs::of(const Trial& trial, const Run& run, const RunPart& part) const {
    RunSpec spec = common(part.agent, m_experiment->slotKind == SlotKind::Gpu && !part.slots.empty());
    if (run.revision != m_experiment->course.revision) {
        const Revision then = m_experiment->revision(run.revision);
        spec.snapshot = then.snapshot;
        spec.config = then.config;
        spec.fullLength = toldLengthOf(run);
    }
    describeRun(spec, run);
    spec.slots = part.slots;
    spec.gpus = part.gpus;
    spec.hparams = trial.hparams;
    spec.seed = trial.seed;
    spec.number = trial.candidate.number;
    spec.metadata = trial.metadata;
    if (const auto outputs = run.outputs.find(part.agent); outputs != run.outputs.end()) {
        spec.outputs = outputs->second;
    }
    if (const Checkpoint* checkpoint = m_checkpoints.find(run.checkpoint)) {
        spec.resumeFolder = checkpoint->sharedFolder;
        spec.checkpointFiles = m_checkpoints.filesOf(*checkpoint);
    }
    constexpr std::size_t mostWatched = 64;
    for (const Checkpoint* kept : m_checkpoints.of(trial.id, mostWatched)) {
        if (!kept->isDamaged() && (kept->isOn(part.agent) || !kept->sharedFolder.empty())) {
            spec.keptCheckpoints.push_back(kept->uuid);
        }
    }
    if (!run.followers.empty()) {
        spec.gang = gangOf(run, part.agent);
    }
    return spec;
}

std::int64_t RunSpecs::toldLengthOf(const Run& run) const {
    if (run.revision == m_experiment->course.revision) {
        return m_engine.config().searcher.length;
    }
    auto known = m_earlierLengths.find(run.revision);
    if (known == m_earlierLengths.end()) {
        const auto then = ExperimentConfig::from(m_experiment->revision(run.revision).config);
        known = m_earlierLengths.emplace(run.revision, then.searcher.length).first;
    }
    return known->second;
}

std::map<std::string, std::string> RunSpecs::linksOn(const std::string& agent) const {
    std::map<std::string, std::string> links;
    if (agent == localAgentName) {
        links = m_experiment->localLinks;
    }
    for (const auto& [path, folders] : m_engine.config().links) {
        // The agents of a cluster's jobs are called NAME/1 and so on.
        const std::string name = folders.contains(agent) ? agent : agent.substr(0, agent.rfind('/'));
        const auto folder = folders.find(folders.contains(name) ? name : "default");
        if (folder != folders.end()) {
            links.emplace(path, folder->second);
        } else if (!links.contains(path)) {
            fail("host.no_link", {{"path", path}});
        }
    }
    return links;
}

} // namespace thresher
