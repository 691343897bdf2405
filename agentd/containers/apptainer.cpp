#include "agentd/containers/runtime.h"

#include "common/os/crypto.h"

#include <fcntl.h>
#include <sys/file.h>

namespace thresher {
namespace {

/// Kept as a file, so that later runs do not depend on the registry.
fs::path pulledImage(const fs::path& program, const std::string& variablePrefix, const ContainerPlan& plan) {
    const ContainerConfig& config = plan.config;
    const std::string source =
        config.image.find("://") == std::string::npos ? "docker://" + config.image : config.image;
    createPrivateFolder(plan.state / "images");
    const fs::path file = plan.state / "images" / (Sha256().add(source).hex().substr(0, 16) + ".sif");
    // This file is locked during a pull, and names the experiment that made the last one.
    const File note(fs::path(file).replace_extension("pulled"), O_RDWR | O_CREAT | O_APPEND);
    ::flock(note.descriptor(), LOCK_EX);
    const std::int64_t experiment = numberOf(plan.experiment);
    if (!fs::exists(file) || (config.pullsAfresh && std::strtoll(note.read(0, 20).c_str(), nullptr, 10) < experiment)) {
        const fs::path aside = fs::path(file).replace_extension("new.sif");
        Invocation pull{{program, "pull", "--force", aside, source}, currentEnvironment()};
        if (!config.user.empty()) {
            pull.environment[variablePrefix + "_DOCKER_USERNAME"] = config.user;
            pull.environment[variablePrefix + "_DOCKER_PASSWORD"] = config.password;
        }
        runPull(config.image, pull);
        syncPath(aside);
        fs::rename(aside, file);
        note.truncate(0);
        note.write(std::to_string(experiment));
    }
    return file;
}

} // namespace

std::optional<Invocation> apptainerInvocation(const ContainerPlan& plan) {
    Invocation run{.environment = currentEnvironment()};
    fs::path program = findProgram("apptainer", run.environment);
    const std::string prefix = program.empty() ? "SINGULARITY" : "APPTAINER";
    program = program.empty() ? findProgram("singularity", run.environment) : program;
    // Without --no-eval, which old versions lack, a shell would run what it finds in the variables' values.
    if (program.empty() || runCommand({program, "exec", "--help"}).output.find("--no-eval") == std::string::npos) {
        return std::nullopt;
    }
    run.command = {program, "exec", "--cleanenv", "--no-eval", "--pwd", plan.folder.work()};
    if (!plan.gpus.empty()) {
        run.command.emplace_back("--nv");
    }
    for (const Mount& mount : plan.config.mounts) {
        run.command.insert(run.command.end(), {"--mount", mountOption(mount)});
    }
    Environment inside = plan.variables;
    // The home's packages are for the host's Python, and pip needs a place outside the read-only image.
    inside.emplace("PYTHONUSERBASE", plan.folder.scratch() / "python-user");
    for (const auto& [name, value] : inside) {
        run.environment[std::string(prefix).append("ENV_").append(name)] = value;
    }
    run.command.emplace_back(plan.config.isFile() ? expandHome(plan.config.image) : pulledImage(program, prefix, plan));
    run.command.emplace_back("/bin/sh");
    run.command.insert(run.command.end(), plan.shellArguments.begin(), plan.shellArguments.end());
    return run;
}

} // namespace thresher
