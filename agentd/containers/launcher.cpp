#include "agentd/containers/launcher.h"

#include "agentd/containers/runtime.h"
#include "agentd/host/line_socket.h"
#include "agentd/host/trial_setup.h"
#include "common/base/message.h"
#include "common/messages/wording.h"
#include "common/wire/state_file.h"

#include <algorithm>
#include <iostream>

#include <poll.h>
#include <unistd.h>

namespace thresher {
namespace {

/// The image's own paths go on working, and the host's stay outside.
constexpr const char* entryScript = R"sh(export PYTHONPATH="$1${PYTHONPATH:+:$PYTHONPATH}" PATH="$2$PATH:$3"
shift 3
exec "$@")sh";

bool belongsInside(const std::string& name, const Launch& launch) {
    constexpr std::array starts{"THRESHER_", "DET_", "PET_", "MASTER_", "NCCL_", "GLOO_"};
    constexpr std::array names{"CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER", "OMP_NUM_THREADS", "PYTHONUNBUFFERED",
                               "TERM"};
    return std::ranges::any_of(starts, [&](const char* start) { return name.starts_with(start); }) ||
           std::ranges::count(names, name) > 0 || lowerCase(name).ends_with("_proxy") ||
           (std::ranges::count(launch.ownVariables, name) > 0 && name != "PATH" && name != "PYTHONPATH");
}

/// Each at the path that it has outside. The rest of the agent's folder, with its keys, stays out.
std::vector<Mount> ownMounts(const ContainerPlan& plan, const Launch& launch) {

    std::map<fs::path, bool> paths{{plan.folder.scratch(), false},
                                   {plan.folder.info(), true},
                                   {launch.variables.at("THRESHER_SOCKET"), false},
                                   {launch.checkpoints, false},

                                   {plan.state / "trainer", true},
                                   {sharedDataFolder() / "python", true},
                                   {expandHome(launch.spec.sharedFolder), false},
                                   {expandHome(launch.spec.resumeFolder), false}};
    if (!launch.environmentCache.empty()) {
        paths.emplace(launch.environmentCache, false);
        paths.emplace(fs::path(launch.uv).parent_path().parent_path(), true);
    }
    for (const auto& [path, target] : launch.spec.links) {
        paths.emplace(expandHome(target), false);
    }
    std::vector<Mount> mounts;
    for (const auto& [path, isReadOnly] : paths) {
        if (std::error_code unknowable; fs::exists(path, unknowable)) {
            mounts.push_back({path, path, isReadOnly});
        }
    }
    return mounts;
}

ContainerPlan planOf(const RunFolder& folder, const Launch& launch, const std::vector<std::string>& command) {
    const RunSpec& spec = launch.spec;
    ContainerPlan plan{ContainerConfig::of(spec.config, !spec.gpus.empty()).value(),
                       folder,
                       fs::path(launch.checkpoints).parent_path(),
                       spec.experiment,
                       spec.gpus,
                       currentEnvironment()};
    std::erase_if(plan.variables, [&](const auto& variable) { return !belongsInside(variable.first, launch); });
    std::string pythonPath = ownPythonPath();
    std::string path;
    for (const std::string& assignment : spec.variables) {
        const std::string value = assignment.substr(assignment.find('=') + 1);
        if (assignment.starts_with("PYTHONPATH=")) {
            pythonPath.append(":").append(value);
        } else if (assignment.starts_with("PATH=")) {
            path.assign(value).append(":");
        }
    }
    plan.shellArguments = {"-c", entryScript, "thresher", pythonPath, path, plan.state / "trainer/current/bin"};
    plan.shellArguments.insert(plan.shellArguments.end(), command.begin(), command.end());

    std::vector<Mount> mounts = ownMounts(plan, launch);
    for (const Mount& given : plan.config.mounts) {
        const fs::path target = (folder.work() / given.target).lexically_normal();
        std::erase_if(mounts, [&](const Mount& own) { return own.target == target; });
        mounts.push_back({expandHome(given.source), target, given.isReadOnly});
        plan.givenTargets.insert(target);
    }
    // An outer folder first, or it would hide those within it.
    std::ranges::stable_sort(mounts, {}, [](const Mount& mount) { return mount.target.size(); });
    plan.config.mounts = std::move(mounts);
    return plan;
}

void tellOfHost(const std::string& image) {
    const char* path = std::getenv("THRESHER_SOCKET");
    if (auto supervisor = path != nullptr ? LineSocket::connect(path) : std::nullopt) {
        supervisor->send(toStrictJson({{"type", "no_container"}, {"image", image}}));
        pollfd answer{supervisor->descriptor(), POLLIN, 0};
        ::poll(&answer, 1, 5000);
    }
}

} // namespace

std::vector<std::string> inContainer(const RunFolder& folder, const ServerSettings& settings, Launch& launch,
                                     std::vector<std::string> words) {
    if (settings.containers == "none" || !ContainerConfig::of(launch.spec.config, !launch.spec.gpus.empty())) {
        return words;
    }
    launch.runtime = settings.containers;
    for (const auto& [name, value] : settings.variables) {
        launch.ownVariables.push_back(name);
    }
    for (const std::string& assignment : launch.spec.variables) {
        launch.ownVariables.push_back(assignment.substr(0, assignment.find('=')));
    }
    words.insert(words.begin(), {programFolder() / "thresher-agentd", "--container", folder.root});
    return words;
}

int launchInContainer(const RunFolder& folder, const std::vector<std::string>& command) {
    const auto launch = readState<Launch>(folder.launch());
    const ContainerPlan plan = planOf(folder, launch, command);
    // The config's PATH is meant for the image, and may not lead to the runtime.
    if (std::ranges::count(launch.ownVariables, "PATH") > 0) {
        ::setenv("PATH", (currentEnvironment()["PATH"] + ":/usr/local/bin:/usr/bin:/bin").c_str(), 1);
    }
    std::optional<Invocation> invocation;
    const Message error = errorOf([&] {
        invocation = launch.runtime != "docker" ? apptainerInvocation(plan) : std::nullopt;
        if (!invocation && launch.runtime != "apptainer" && !plan.config.isFile()) {
            invocation = dockerInvocation(plan);
        }
        if (!invocation && (launch.runtime == "docker" || launch.runtime == "apptainer")) {
            fail("container.runtime_missing", {{"runtime", launch.runtime}});
        }
        if (!invocation) {
            tellOfHost(plan.config.image);
            invocation = {command, currentEnvironment()};
        }
        const ExecArray arguments(invocation->command);
        ::execvpe(*arguments.get(), arguments.get(), ExecArray(invocation->environment).get());
        failWithErrno(invocation->command.front());
    });
    std::cerr << wording(error) << '\n';
    // As a shell says that a command cannot run. A registry may be back for the next try.
    return error.code == "container.pull_failed" ? 1 : 127;
}

std::string mountOption(const Mount& mount) {
    if (std::error_code unknowable; !fs::exists(mount.source, unknowable)) {
        fail("container.mount_missing", {{"path", mount.source}});
    }
    const auto field = [](const std::string& text) {
        std::string quoted = "\"";
        std::ranges::for_each(text, [&](char letter) { quoted.append(letter == '"' ? 2 : 1, letter); });
        return quoted + "\"";
    };
    return "type=bind," + field("source=" + mount.source) + "," + field("destination=" + mount.target) +
           (mount.isReadOnly ? ",readonly" : "");
}

void runPull(const std::string& image, const Invocation& pull, int input) {
    if (!ChildProcess(pull.command, pull.environment, {input, STDOUT_FILENO, STDERR_FILENO}).succeeds()) {
        fail("container.pull_failed", {{"image", image}});
    }
}

} // namespace thresher
