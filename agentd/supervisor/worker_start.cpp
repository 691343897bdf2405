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
    environment.merge(inherited);
    environment["THRESHER_RUN_SECRET"] = secret;
    environment["PWD"] = folder.work();
    return {launch.spec.command, environment, folder.work()};
}

} // namespace thresher
