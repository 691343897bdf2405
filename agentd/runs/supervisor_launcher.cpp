#include "agentd/runs/supervisor_launcher.h"

#include "agentd/containers/launcher.h"
#include "agentd/host/installation.h"
#include "common/config/entrypoint.h"
#include "common/os/crypto.h"
#include "common/os/places.h"
#include "common/wire/state_file.h"

#include <algorithm>

namespace thresher {

void SupervisorLauncher::launch(const RunSpec& spec, const Directive& directive) {
    if (m_host.lastReport().closure) {
        throw Declined::slotsUnavailable(m_host.lastReport().closure);
    }
    if (const Message trouble = m_files.shelf().sharedTrouble(spec)) {
        throw Declined::hostTrouble(trouble);
    }
    // The master's picture is seconds old.
    const std::vector<File> claims = m_host.watch().claim(spec.gpus);
    if (!spec.gpus.empty() || m_looks.suspectsDisk()) {
        m_host.look(false);
    }
    const std::vector<GpuStatus>& gpus = m_host.lastReport().gpus;
    for (const std::string& uuid : spec.gpus) {
        const auto gpu = std::ranges::find(gpus, uuid, &GpuStatus::uuid);
        if (const Message obstacle = gpu != gpus.end() ? gpu->holder : Message{"gpu.silent", {{"index", uuid}}}) {
            throw Declined::slotsUnavailable(obstacle);
        }
    }
    if (m_host.lastReport().diskProblem) {
        throw Declined::hostTrouble(m_host.lastReport().diskProblem);
    }
    if (const Message error = errorOf([&] { start(spec, directive, claims); })) {
        removeTree(m_runs.folderOf(spec.id).root);
        if (const Message problem = m_host.look(true).diskProblem) {
            throw Declined::hostTrouble(problem);
        }
        throw Failure(error, false);
    }
    m_runs.adopt(spec.id);
    m_hasLaunched = true;
}

void SupervisorLauncher::start(const RunSpec& spec, const Directive& directive, const std::vector<File>& claims) {
    const RunFolder folder = m_runs.folderOf(spec.id);
    const Environment inherited = inheritedBy(spec);
    Launch launch{spec,
                  directive,
                  m_files.snapshots().folder(spec.snapshot),
                  m_files.shelf().root(),
                  variablesFor(spec, inherited),
                  spec.gpus,
                  static_cast<int>(claims.size()),
                  m_host.agentId(),
                  m_host.setup().settings().interface};
    const std::vector<std::string> hook = hookPrefix(launch.code, spec.config);
    launch.isPlain = spec.config.contains("entrypoint") && isPlain(spec.config);
    launch.hasStartupHook = !hook.empty();
    std::vector<std::string> inner = environmentPrefix(spec.config);
    if (!inner.empty()) {
        launch.environmentCache = m_host.setup().environmentCache();
        launch.uv = m_host.setup().uv();
        fs::create_directories(launch.environmentCache);
    }
    inner.insert(inner.end(), hook.begin(), hook.end());
    launch.prefix = m_host.setup().command(inContainer(folder, m_host.setup().settings(), launch, inner));
    launch.spec.command.insert(launch.spec.command.begin(), launch.prefix.begin(), launch.prefix.end());
    m_runs.keepBallast();
    m_files.shelf().rememberShare(spec.sharedFolder);
    fs::create_directories(folder.root);
    writeFile(folder.launch(), packState(launch));
    writeFile(folder.mark(), launch.variables.at(markVariable));
    const auto lock = tryLock(folder.lock());
    const Descriptor socket = LineSocket::listen(m_runs.socketOf(spec.id));
    std::vector descriptors{lock ? lock->descriptor() : -1, socket.get()};
    std::ranges::transform(claims, std::back_inserter(descriptors), &File::descriptor);
    std::vector<std::string> command{programFolder() / "thresher-supervisor", folder.root};
    if (!claims.empty()) {
        // For the colleague who looks at the process list to see what has the GPU.
        command.push_back("(to get its GPU back, see " + m_host.watch().board().instructions().string() + ")");
    }
    startDetached(command, inherited, folder.supervisorLog(), descriptors);
}

/// No backup has the submitter's variables, so a restored experiment gets the master's.
Environment SupervisorLauncher::inheritedBy(const RunSpec& spec) const {
    const fs::path file = environmentsFolder(m_state) / spec.environment;
    Environment inherited = m_host.environment();
    if (isUuid(spec.environment) && fs::exists(file)) {
        if (const Message damage = errorOf([&] { inherited = readState<Environment>(file); })) {
            fail("run.variables_lost", {{"cause", damage}});
        }
    }
    return inherited;
}

/// Only what differs from the inherited environment, which may hold secrets and so stays out of the run's folder.
Environment SupervisorLauncher::variablesFor(const RunSpec& spec, const Environment& inherited) const {
    Environment all = m_host.setup().environment(inherited, spec.variables);
    showOnlyGpus(all, spec.gpus, m_host.watch().driver().gpus);
    m_host.devices().shareCores(all, std::ssize(spec.slots), m_host.setup().settings().slotsPerGpu);
    all[markVariable] = randomUuid();
    // With a name of its own, since another workspace may come to lie where this one was.
    all["THRESHER_SOCKET"] = m_runs.socketOf(spec.id).concat("-" + toHex(randomBytes(4)));
    all["THRESHER_INFO"] = m_runs.folderOf(spec.id).info();
    all["THRESHER_EXPERIMENT_ID"] = std::to_string(numberOf(spec.experiment));
    all["THRESHER_TRIAL_ID"] = std::to_string(numberOf(spec.id.trial));
    all["THRESHER_TRIAL_SEED"] = std::to_string(spec.seed);
    std::erase_if(all, [&](const auto& variable) {
        const auto same = inherited.find(variable.first);
        return same != inherited.end() && same->second == variable.second;
    });
    return all;
}

} // namespace thresher
