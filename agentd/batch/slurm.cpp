#include "agentd/batch/batch_system.h"

#include "common/os/process.h"

#include <algorithm>
#include <sstream>

#include <fcntl.h>

namespace thresher {
namespace {

std::string runSlurm(std::vector<std::string> command) {
    Environment environment = currentEnvironment();
    // A user's habits must not hide a job from us.
    std::erase_if(environment, [](const auto& variable) {
        return variable.first.starts_with("SQUEUE_") || variable.first.starts_with("SCANCEL_");
    });
    const std::string program = command.front();
    if (findProgram(program, environment).empty()) {
        // Many clusters put it on the PATH of login shells alone.
        command.insert(
            command.begin(),
            {"bash", "--norc", "-c", R"(words=("$@"); . /etc/profile >/dev/null 2>&1; exec "${words[@]}")", program});
    }
    CommandResult result = runCommand(command, environment, File("/dev/null", O_RDONLY));
    if (!result.hasSucceeded) {
        result.output.erase(result.output.find_last_not_of(" \n") + 1);
        std::ranges::replace(result.output, '\n', ' ');
        fail("batch.says", {{"program", program}, {"words", result.output.substr(0, 1000)}});
    }
    return result.output;
}

BatchJob::Stage stageOf(const std::string& state) {
    if (state == "RUNNING" || state == "SUSPENDED" || state == "STOPPED") {
        return BatchJob::Stage::Running;
    }
    return state == "COMPLETING" || state == "STAGE_OUT" ? BatchJob::Stage::Ending : BatchJob::Stage::Pending;
}

int numberInVariable(const char* name, int fallback) {
    const char* value = std::getenv(name);
    return value != nullptr ? static_cast<int>(std::strtol(value, nullptr, 10)) : fallback;
}

class Slurm final : public BatchSystem {
public:
    void submit(const JobRequest& request, bool isDryRun) const override {
        const BatchSettings& settings = request.settings;
        const std::string cores = "--cpus-per-task=" + std::to_string(settings.cpus);
        // The shell stays to take the job's SIGTERM, on which srun would kill its tasks at once.
        const std::string launcher =
            settings.nodes > 1
                ? "trap : TERM\nsrun --export=ALL --kill-on-bad-exit=0 --wait=0 --mpi=none " + cores + " "
                : "exec ";
        writeFile(request.script, "#!/bin/sh\n" + launcher + shellLine(request.command) + "\n");

        std::vector<std::string> command{"sbatch", "--nodes=" + std::to_string(settings.nodes), "--ntasks-per-node=1",
                                         cores, "--time=0:" + std::to_string(settings.seconds)};
        const auto addIfSet = [&](const std::string& option, const std::string& value) {
            if (!value.empty()) {
                command.push_back(option + value);
            }
        };
        addIfSet("--partition=", settings.partition);
        addIfSet("--account=", settings.account);
        addIfSet("--mem=", settings.memory);
        addIfSet("--gres=gpu:" + settings.gpuType + (settings.gpuType.empty() ? "" : ":"),
                 settings.gpus > 0 ? std::to_string(settings.gpus) : "");
        command.insert(command.end(), settings.arguments.begin(), settings.arguments.end());
        std::string log;
        std::ranges::for_each(request.log.native(), [&](char letter) { log.append(letter == '%' ? 2 : 1, letter); });
        // Last, so that none of the user's options undoes them. Two jobs must never have the same folder.
        command.insert(command.end(),
                       {"--job-name=" + request.name, "--dependency=singleton", "--no-requeue", "--output=" + log,
                        "--open-mode=truncate", "--chdir=" + request.log.parent_path().string(),
                        isDryRun ? "--test-only" : "--parsable", request.script});
        runSlurm(std::move(command));
    }

    [[nodiscard]] std::vector<BatchJob> list() const override {
        std::istringstream lines(
            runSlurm({"squeue", "--all", "--noheader", "--user=" + userName(), "--format=job|%i|%T|%L|%N|%r|%j"}));
        std::vector<BatchJob> jobs;
        for (std::string line; std::getline(lines, line);) {
            std::istringstream fields(line);
            BatchJob job;
            std::string mark;
            std::string left;
            for (std::string* field : {&mark, &job.id, &job.state, &left, &job.nodes, &job.reason, &job.name}) {
                std::getline(fields, *field, '|');
            }
            if (mark == "job") {
                job.stage = stageOf(job.state);
                job.secondsLeft = secondsOfTimeLimit(left);
                job.reason = job.reason == "None" ? "" : job.reason;
                jobs.push_back(std::move(job));
            }
        }
        return jobs;
    }

    void cancel(const std::string& job, bool onlyIfPending) const override {
        runSlurm(onlyIfPending ? std::vector<std::string>{"scancel", "--state=PENDING", job}
                               : std::vector<std::string>{"scancel", job});
    }

    [[nodiscard]] JobAllocation readAllocation() const override {
        const Environment environment = currentEnvironment();
        if (!environment.contains("SLURM_JOB_ID")) {
            fail("batch.not_in_job");
        }
        const JobAllocation allocation{
            environment.at("SLURM_JOB_ID"), numberInVariable("SLURM_NODEID", 0) + 1,
            numberInVariable("SLURM_JOB_NUM_NODES", 1),
            numberInVariable("SLURM_CPUS_PER_TASK", numberInVariable("SLURM_CPUS_ON_NODE", 1))};
        constexpr std::array kept{"SLURM_JOB_ID", "SLURM_CONF", "SLURM_CONF_SERVER", "SLURM_CLUSTER_NAME",
                                  "SLURM_TMPDIR"};
        for (const auto& [name, value] : environment) {
            if ((name.starts_with("SLURM_") || name.starts_with("PMI")) && std::ranges::count(kept, name) == 0) {
                ::unsetenv(name.c_str());
            }
        }
        // Slurm names the GPUs that it has granted. With no word from it, none is ours.
        ::setenv("CUDA_VISIBLE_DEVICES", "", 0);
        return allocation;
    }
};

} // namespace

std::unique_ptr<BatchSystem> BatchSystem::named(const std::string& name) {
    if (name != "slurm") {
        throw std::invalid_argument("unknown batch system " + name);
    }
    return std::make_unique<Slurm>();
}

} // namespace thresher
