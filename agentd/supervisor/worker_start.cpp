#include "agentd/supervisor/worker_start.h"

#include <algorithm>

namespace thresher {
namespace {

Json workerInfo(const Launch& launch, const Gang& gang, const Rendezvous& rendezvous) {
    const RunSpec& spec = launch.spec;
    return {{"experiment_id", spec.experiment},
            {"trial_id", spec.id.trial},
            {"run_id", spec.id.text()},
            {"attempt", spec.id.attempt},
            {"trial_seed", spec.seed},
            {"hparams", spec.hparams},
            {"config", spec.config},
            {"latest_checkpoint", spec.checkpoint.empty() ? Json() : Json(spec.checkpoint)},
            {"steps_completed", spec.stepsCompleted},
            {"full_length", spec.fullLength},
            {"unit", spec.unit},
            {"time_metric", spec.timeMetric},
            {"agent_id", launch.agentId},
            {"tensorboard_path",
             (fs::path(launch.checkpoints).parent_path() / "tensorboard" / displayText(spec.id.trial)).string()},
            {"slot_ids", spec.slots},
            {"gpu_uuids", launch.gpuUuids},
            {"container_rank", gang.rank},
            {"container_addrs", rendezvous.addresses},
            {"container_slot_counts", gang.slotCounts}};
}

/// torchrun takes each option that it is not given from the variable PET_ and its name.
Environment rendezvousVariables(const Gang& gang, const Rendezvous& rendezvous) {
    const std::string& chief = rendezvous.addresses.front();
    Environment variables{{"THRESHER_CHIEF_IP", chief},
                          {"THRESHER_CHIEF_PORT", std::to_string(rendezvous.corePort)},
                          {"PET_NNODES", std::to_string(gang.slotCounts.size())},
                          {"PET_NODE_RANK", std::to_string(gang.rank)},
                          {"PET_NPROC_PER_NODE", std::to_string(std::max(1, gang.slotCounts.at(gang.rank)))},
                          {"PET_MASTER_ADDR", chief},
                          {"PET_MASTER_PORT", std::to_string(rendezvous.torchPort)}};
    if (gang.slotCounts.size() > 1 || gang.slotCounts.front() > 1) {
        variables["MASTER_ADDR"] = chief;
        variables["MASTER_PORT"] = std::to_string(rendezvous.torchPort);
        for (const auto& [interface, address] : networkAddresses()) {
            if (address == rendezvous.addresses.at(gang.rank)) {
                variables["GLOO_SOCKET_IFNAME"] = variables["NCCL_SOCKET_IFNAME"] = interface;
            }
        }
    }
    return variables;
}

Environment determinedVariables(const Launch& launch, const std::string& chief) {
    const RunSpec& spec = launch.spec;
    Environment variables{{"DET_MASTER", "thresher"},
                          {"DET_CLUSTER_ID", "thresher"},
                          {"DET_AGENT_ID", launch.agentId},
                          {"DET_SLOT_IDS", toStrictJson(spec.slots)},
                          {"DET_TASK_ID", displayText(spec.experiment) + "." + displayText(spec.id.trial)},
                          {"DET_TASK_TYPE", "TRIAL"},
                          {"DET_ALLOCATION_ID", spec.id.text()},
                          {"DET_RESOURCES_ID", spec.id.text()},
                          {"DET_SESSION_TOKEN", ""},
                          {"DET_EXPERIMENT_ID", displayText(spec.experiment)},
                          {"DET_TRIAL_ID", displayText(spec.id.trial)},
                          {"DET_TRIAL_RUN_ID", std::to_string(spec.id.attempt)},
                          {"DET_TRIAL_SEED", std::to_string(spec.seed)},
                          {"DET_HPARAMS", toStrictJson(spec.hparams)},
                          {"DET_EXPERIMENT_CONFIG", toStrictJson(spec.config)},
                          {"DET_STEPS_COMPLETED", std::to_string(spec.stepsCompleted)},
                          {"DET_CHIEF_IP", chief}};
    if (!spec.checkpoint.empty()) {
        variables["DET_LATEST_CHECKPOINT"] = spec.checkpoint;
    }
    // With a longer one, Linux would start no program at all.
    std::erase_if(variables, [](const auto& variable) { return variable.second.size() > 100'000; });
    return variables;
}

std::string entranceScript(const Launch& launch, const Environment& environment) {
    std::string script;
    for (const auto& [name, value] : environment) {
        const auto isOfName = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
        const bool isOfTheLogin = name == "TERM" || name == "DISPLAY" || name.starts_with("SSH_") ||
                                  name == "SHELLOPTS" || name == "BASHOPTS";
        if (!name.empty() && std::isdigit(static_cast<unsigned char>(name[0])) == 0 &&
            std::ranges::all_of(name, isOfName) && !isOfTheLogin) {
            script += "export " + name + "=" + shellQuoted(value) + "\n";
        }
    }
    return script + "cd " + shellQuoted(environment.at("PWD")) + " && exec " + shellLine(launch.prefix) + " \"$@\"\n";
}

void makeLinks(const fs::path& work, const std::map<std::string, std::string>& links) {
    for (const auto& [path, folder] : links) {
        const fs::path target = expandHome(folder);
        if (std::error_code unknowable; !fs::exists(target, unknowable)) {
            fail("run.link_missing", {{"path", path}, {"target", target.string()}});
        }
        // Through another link, this one would be made among the user's own files.
        const fs::path parent = fs::weakly_canonical((work / path).parent_path());
        if (!staysInside(parent.lexically_relative(fs::canonical(work)).string())) {
            fail("file.escapes", {{"path", path}});
        }
        fs::create_directories(parent);
        removeTree(work / path);
        fs::create_symlink(target, work / path);
    }
}

} // namespace

ProcessTree startWorker(const RunFolder& folder, const Launch& launch, const Rendezvous& rendezvous,
                        const std::string& secret) {
    const Gang gang = launch.spec.gang.value_or(Gang{.slotCounts = {static_cast<int>(launch.spec.slots.size())}});
    fs::create_directories(folder.work());
    fs::copy(launch.code, folder.work(), fs::copy_options::recursive | fs::copy_options::copy_symlinks);
    makeLinks(folder.work(), launch.spec.links);
    writeFile(folder.info(), toTaggedJson(workerInfo(launch, gang, rendezvous)));

    Environment environment = launch.variables;
    Environment inherited = currentEnvironment();
    for (auto& [name, value] : rendezvousVariables(gang, rendezvous)) {
        // An interface that the user has chosen stands. An inherited address or port is some other job's.
        if (!name.ends_with("_IFNAME") || !inherited.contains(name)) {
            environment.emplace(name, std::move(value));
        }
    }
    environment.merge(determinedVariables(launch, rendezvous.addresses.front()));
    inherited.erase("DET_LATEST_CHECKPOINT");
    environment.merge(inherited);
    environment["THRESHER_RUN_SECRET"] = secret;
    environment["PWD"] = folder.work();
    writeFile(folder.entrance(), entranceScript(launch, environment));
    return {launch.spec.command, environment, folder.work()};
}

} // namespace thresher
