#include "agentd/batch/batch_system.h"
#include "agentd/batch/slurm_clusters.h"
#include "agentd/batch/slurm_commands.h"
#include "common/os/clock.h"
#include "common/os/log.h"
#include "common/os/process.h"

#include <algorithm>

#include <poll.h>
#include <unistd.h>

namespace thresher {
namespace {

/// A job's script sets it if the job has its nodes to itself, and so their GPUs, which Slurm knows nothing of.
constexpr const char* wholeNodesVariable = "THRESHER_WHOLE_NODES";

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

std::vector<BatchJob> jobsOn(const std::string& cluster) {
    const std::string output = runSlurm(
        cluster, {"squeue", "--all", "--noheader", "--user=" + userName(), "--format=job|%i|%T|%L|%e|%N|%r|%j"});
    std::vector<BatchJob> jobs;
    for (std::vector<std::string>& row : markedRows(output, "job")) {
        row.resize(7);
        BatchJob job{.id = row[0],
                     .name = row[6],
                     .stage = stageOf(row[1]),
                     .state = row[1],
                     .reason = row[5] == "None" ? "" : row[5],
                     .nodes = row[4],
                     .secondsLeft = secondsOfTimeLimit(row[2])};
        // Preemption brings the end forward, and leaves the time left as it was.
        if (job.state == "RUNNING" && job.secondsLeft && !row[3].empty() &&
            row[3].find_first_not_of("0123456789") == std::string::npos) {
            job.secondsLeft = std::clamp<std::int64_t>(std::stoll(row[3]) - (wallClock() / 1000), 0, *job.secondsLeft);
        }
        jobs.push_back(std::move(job));
    }
    return jobs;
}

/// Whether no node at all has GPUs as a generic resource. That one partition has none is the user's to mend.
bool knowsNoGpus(const std::string& cluster) {
    std::vector<std::vector<std::string>> rows;
    logIfFails("Asking for the cluster's generic resources", [&] {
        rows = markedRows(runSlurm(cluster, {"sinfo", "--all", "--noheader", "--format=gres|%G"}), "gres");
    });
    return !rows.empty() && std::ranges::none_of(rows, [](const auto& row) {
        return row.empty() || row.front().find("gpu") != std::string::npos;
    });
}

std::string scriptOf(const JobRequest& request, bool takesWholeNodes) {
    std::string script = "#!/bin/sh\n";
    if (takesWholeNodes) {
        script += std::string("export ") + wholeNodesVariable + "=1\n";
    }
    if (request.settings.nodes > 1) {
        // The shell stays to take the job's SIGTERM, on which srun would kill its tasks at once.
        script += "trap : TERM\nsrun --export=ALL --kill-on-bad-exit=0 --wait=0 --mpi=none ";
        script += takesWholeNodes ? "--cpu-bind=none" : "--cpus-per-task=" + std::to_string(request.settings.cpus);
    } else {
        script += "exec";
    }
    return script + " " + shellLine(request.command) + "\n";
}

std::vector<std::string> sbatchCommand(const JobRequest& request, bool takesWholeNodes, bool isDryRun) {
    const BatchSettings& settings = request.settings;
    std::vector<std::string> command{"sbatch", "--nodes=" + std::to_string(settings.nodes), "--ntasks-per-node=1",
                                     "--time=0:" + std::to_string(settings.seconds)};
    const auto addIfSet = [&](const std::string& option, const std::string& value) {
        if (!value.empty()) {
            command.push_back(option + value);
        }
    };
    addIfSet("--partition=", settings.partition);
    addIfSet("--account=", settings.account);
    addIfSet("--mem=", settings.memory);
    if (takesWholeNodes) {
        command.emplace_back("--exclusive");
    } else {
        command.push_back("--cpus-per-task=" + std::to_string(settings.cpus));
        addIfSet("--gres=gpu:" + settings.gpuType + (settings.gpuType.empty() ? "" : ":"),
                 settings.gpus > 0 ? std::to_string(settings.gpus) : "");
    }
    std::ranges::remove_copy_if(settings.arguments, std::back_inserter(command), SlurmClusters::isOption);
    std::string log;
    std::ranges::for_each(request.log.native(), [&](char letter) { log.append(letter == '%' ? 2 : 1, letter); });
    // Last, so that none of the user's options undoes them. Two jobs must never have the same folder.
    command.insert(command.end(),
                   {"--job-name=" + request.name, "--dependency=singleton", "--no-requeue", "--output=" + log,
                    "--open-mode=truncate", "--chdir=" + request.log.parent_path().string(),
                    isDryRun ? "--test-only" : "--parsable", request.script});
    return command;
}

class Slurm final : public BatchSystem {
public:
    Slurm(const BatchSettings& settings, const fs::path& folder) : m_clusters(settings, folder / "clusters") {}

    void submit(const JobRequest& request, bool isDryRun) const override {
        const auto target = m_clusters.forSubmitting(request.settings);
        if (!target) {
            logInfo("The next job is for another cluster, so it is left to the login node");
            return;
        }
        const std::string& clusters = *target;
        const auto attempt = [&](bool takesWholeNodes) {
            writeFile(request.script, scriptOf(request, takesWholeNodes));
            m_clusters.noteSubmission(runSlurm(clusters, sbatchCommand(request, takesWholeNodes, isDryRun)));
        };
        Message error = errorOf([&] { attempt(false); });
        // A whole node might have another type of GPU than was asked for.
        if (error && request.settings.gpus > 0 && request.settings.gpuType.empty() && knowsNoGpus(clusters)) {
            error = request.settings.areGpusGiven ? errorOf([&] { attempt(true); }) : Message{"batch.no_gres"};
        }
        if (error && !isDryRun) {
            m_clusters.setInDoubt(true);
        }
        if (error) {
            throw Failure(error, false);
        }
    }

    [[nodiscard]] std::vector<BatchJob> list() const override {
        std::vector<BatchJob> all;
        std::set<std::string> occupied;
        for (auto& [cluster, jobs] : queues()) {
            for (BatchJob& job : jobs) {
                occupied.insert(cluster);
                // One cluster may be asked under two names.
                if (std::ranges::none_of(
                        all, [&](const BatchJob& one) { return one.id == job.id && one.name == job.name; })) {
                    all.push_back(std::move(job));
                }
            }
        }
        m_clusters.noteOccupied(occupied);
        return all;
    }

    void cancel(const BatchJob& job, bool onlyIfPending) const override {
        // By name too, since each cluster counts its jobs for itself.
        std::vector<std::string> command{"scancel", "--user=" + userName(), "--name=" + job.name, job.id};
        if (onlyIfPending) {
            command.insert(command.begin() + 1, "--state=PENDING");
        }
        Message error;
        bool isCanceled = false;
        for (const std::string& cluster : m_clusters.mayHaveJobs()) {
            error = errorOf([&] { runSlurm(cluster, command); });
            isCanceled = isCanceled || !error;
        }
        if (!isCanceled) {
            throw Failure(error, false);
        }
    }

    [[nodiscard]] JobAllocation enterJob() override {
        Environment environment = currentEnvironment();
        if (!environment.contains("SLURM_JOB_ID")) {
            fail("batch.not_in_job");
        }
        m_clusters.enterJob(environment["SLURM_CLUSTER_NAME"]);
        const bool hasWholeNodes = environment.contains(wholeNodesVariable);
        const int coresOnNode = numberInVariable("SLURM_CPUS_ON_NODE", 1);
        const JobAllocation allocation{environment.at("SLURM_JOB_ID"), numberInVariable("SLURM_NODEID", 0) + 1,
                                       numberInVariable("SLURM_JOB_NUM_NODES", 1),
                                       hasWholeNodes ? coresOnNode
                                                     : numberInVariable("SLURM_CPUS_PER_TASK", coresOnNode)};
        // Not even SLURM_JOB_ID stays: JAX, DINOv2 and others take it as proof of all the rest.
        constexpr std::array kept{"SLURM_CONF", "SLURM_CONF_SERVER", "SLURM_CLUSTER_NAME", "SLURM_CLUSTERS",
                                  "SLURM_TMPDIR"};
        for (const auto& [name, value] : environment) {
            if ((name.starts_with("SLURM_") || name.starts_with("PMI")) && std::ranges::count(kept, name) == 0) {
                ::unsetenv(name.c_str());
            }
        }
        ::setenv("THRESHER_JOB_ID", allocation.job.c_str(), 1);
        if (hasWholeNodes) {
            ::unsetenv(wholeNodesVariable);
            ::unsetenv("CUDA_VISIBLE_DEVICES");
        } else {
            // Slurm names the GPUs that it has granted. With no word from it, none is ours.
            ::setenv("CUDA_VISIBLE_DEVICES", "", 0);
        }
        return allocation;
    }

    /// At the start of a preempted job's grace time, Slurm sends SIGTERM to its steps and not to its script. So an idle
    /// step stands in for the agent, which on several nodes is a step itself.
    void awaitNotice(const JobAllocation& allocation, int stop) const override {
        if (allocation.nodes == 1) {
            runSlurm({},
                     {"srun", "--jobid=" + allocation.job, "--job-name=thresher-notice", "--overlap", "--nodes=1",
                      "--ntasks=1", "--mpi=none", "--export=ALL", "sleep", "infinity"},
                     stop);
        } else {
            pollfd source{stop, POLLIN, 0};
            TEMP_FAILURE_RETRY(::poll(&source, 1, -1));
        }
    }

private:
    /// A cluster that does not answer is left out if it can have no job of ours, and another does answer.
    [[nodiscard]] std::map<std::string, std::vector<BatchJob>> queues() const {
        std::map<std::string, std::vector<BatchJob>> all;
        Message silence;
        for (const std::string& cluster : m_clusters.mayHaveJobs()) {
            if (const Message error = errorOf([&] { all.emplace(cluster, jobsOn(cluster)); })) {
                silence = error;
                if (!m_clusters.isKnownToBeEmpty(cluster)) {
                    throw Failure(error, false);
                }
            }
        }
        if (all.empty()) {
            throw Failure(silence, false);
        }
        m_clusters.setInDoubt(false);
        return all;
    }

    SlurmClusters m_clusters;
};

} // namespace

std::unique_ptr<BatchSystem> BatchSystem::of(const BatchSettings& settings, const fs::path& folder) {
    if (settings.system != "slurm") {
        throw std::invalid_argument("unknown batch system " + settings.system);
    }
    return std::make_unique<Slurm>(settings, folder);
}

} // namespace thresher
