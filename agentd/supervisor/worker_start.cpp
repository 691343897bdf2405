#include "agentd/supervisor/worker_start.h"

#include "agentd/storage/outputs/resuming.h"
#include "agentd/storage/unpacked_code.h"
#include "agentd/supervisor/inherited_files.h"
#include "common/config/pipe_launcher.h"

#include <algorithm>

namespace thresher {
namespace {

Json workerInfo(const RunFolder& folder, const Launch& launch, const Gang& gang, const Rendezvous& rendezvous) {
    const RunSpec& spec = launch.spec;
    return {{"experiment_id", spec.experiment},
            {"trial_id", spec.id.trial},
            {"run_id", spec.id.text()},
            {"attempt", spec.id.attempt},
            {"is_test", spec.isTest},
            {"trial_seed", spec.seed},
            {"hparams", spec.hparams},
            {"config", spec.config},
            {"latest_checkpoint", spec.checkpoint.empty() ? Json() : Json(spec.checkpoint)},
            {"steps_completed", spec.stepsCompleted},
            {"full_length", spec.fullLength},
            {"unit", spec.unit},
            {"time_metric", spec.timeMetric},
            {"agent_id", launch.agentId},
            {"tensorboard_path", folder.tensorboard().string()},
            {"output_dir", folder.outputFolder().string()},
            {"scratch_path", folder.scratch().string()},
            {"work_path", folder.work().string()},
            {"media_path", folder.mediaInbox().string()},
            {"after", inheritedFolders(folder, spec.inheritance)},
            {"environment_cache", launch.environmentCache},
            {"uv_path", launch.uv},
            {"tracker", spec.tracking.socket},
            {"tracked_folder", spec.tracking.folder},
            {"trial_number", spec.number},
            {"suggested", spec.foundNames},
            {"pipe_launcher", pipeLauncher()},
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
                variables["GLOO_SOCKET_IFNAME"] = interface;
                // Without the sign, NCCL takes every interface whose name begins so.
                variables["NCCL_SOCKET_IFNAME"] = "=" + interface;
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
    // With a longer variable, Linux would start no program at all.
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

/// False if the link would lie behind another link, and so among the user's own files.
bool makeLink(const RunFolder& folder, const std::string& path, const fs::path& target) {
    const fs::path link = (folder.work() / path).lexically_normal();
    const fs::path parent = fs::weakly_canonical(link.parent_path());
    const bool isAboveCode = staysInside(folder.work().lexically_relative(link).string());
    if (isAboveCode || !staysInside(parent.lexically_relative(fs::canonical(folder.scratch())).string())) {
        return false;
    }
    fs::create_directories(parent);
    removeTree(link);
    fs::create_symlink(target, link);
    return true;
}

} // namespace

void makeWorkingCopy(const RunFolder& folder, const Launch& launch) {
    copyCode(launch.code, folder.work());
    std::error_code unknowable;
    for (const auto& [path, given] : launch.spec.links) {
        const fs::path target = expandHome(given);
        if (!fs::exists(target, unknowable)) {
            fail("run.link_missing", {{"path", path}, {"target", target.string()}});
        }
        if (!makeLink(folder, path, target)) {
            fail("file.escapes", {{"path", path}});
        }
    }
    // A container does not see them.
    if (launch.runtime.empty()) {
        for (const auto& [path, target] : launch.spec.neighbours) {
            // Without a target, it is the name of the project or of a folder above it.
            const fs::path own = path.starts_with("../../") ? ".up" : folder.work().filename();
            if ((target.empty() || fs::exists(target, unknowable)) && !fs::exists(folder.work() / path, unknowable)) {
                makeLink(folder, path, target.empty() ? own : fs::path(target));
            }
        }
    }
}

ProcessTree startWorker(const RunFolder& folder, const Launch& launch, const Rendezvous& rendezvous,
                        const std::string& secret) {
    const Gang gang = launch.spec.gang.value_or(Gang{.slotCounts = {static_cast<int>(launch.spec.slots.size())}});

    fs::create_directories(folder.mediaInbox());
    writeFile(folder.info(), toTaggedJson(workerInfo(folder, launch, gang, rendezvous)));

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
    environment[waitingOutputsVariable] = waitingOutputs(folder);
    writeFile(folder.entrance(), entranceScript(launch, environment));
    return {launch.spec.command, environment, folder.work()};
}

} // namespace thresher
