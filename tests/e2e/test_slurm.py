"""Pilot jobs on a real Slurm. The laptop has no route to its nodes."""

import time

import pytest
from servers import write_program

from lab import LADDER, MOVABLE, SPACE, strict_json, wait_until

# It reports about fifty steps a second, until the gate "finish" opens.
STEADY = """
step = restore(core)
mark("jobs", os.environ["THRESHER_JOB_ID"])
while not (SIGNALS / "finish").exists():
    step += 1
    core.train.report_training_metrics(step, {"loss": hparams["x"] / step})
    mark(f"steps-{info.trial.trial_id}", step)
    if step % 25 == 0:
        save(core, step)
        mark(f"saved-{os.environ['THRESHER_JOB_ID']}")
    if core.preempt.should_preempt():
        break
    time.sleep(0.02)
core.train.report_validation_metrics(step, {"loss": hparams["x"]})
save(core, step)
"""

# The real Slurm plays the cluster "campus", beside the login node's own, which is empty. As in Slurm's source, each
# program must be told for itself, only sbatch reads SBATCH_CLUSTERS, and its reply names the cluster.
SEVERAL_CLUSTERS = """
cluster=${SLURM_CLUSTERS-} words=()
[[ $real != */sbatch ]] || cluster=${cluster:-${SBATCH_CLUSTERS:-$SITES_CHOICE}}
for word; do
    if [[ $word == --cluster=* || $word == --clusters=* ]]; then cluster=${word#*=}; else words+=("$word"); fi
done
unset SLURM_CLUSTERS SBATCH_CLUSTERS
if [[ -z $cluster && $HOSTNAME == jump ]]; then
    [[ $real == */squeue ]] || { echo "error: This cluster has no such job or partition" >&2; exit 1; }
elif [[ $cluster && ${words[*]} == *--parsable* ]]; then
    job=$($real "${words[@]}") && echo "$job;$cluster"
else
    exec $real "${words[@]}"
fi
"""

# For sbatch. The gate "lose" loses one request, and "lose-reply" one reply.
BUSY_CONTROLLER = """
if [[ $* == *--parsable* ]]; then
    if rm /run/signals/lose 2>/dev/null || { rm /run/signals/lose-reply 2>/dev/null && $real "$@" >/dev/null; }; then
        echo "sbatch: error: Batch job submission failed: Socket timed out on send/recv operation" >&2
        exit 1
    fi
fi
exec $real "$@"
"""


def test_a_search_outlives_a_time_limit_with_the_laptop_closed_and_then_an_scancel(lab, cluster):
    master = lab.serve()
    assert cluster.add(job_gpus=0, job_cpus=2, max_jobs=1, time_limit=1, save_seconds=48)["warning"] is None
    assert cluster.jobs() == []
    lab.write(STEADY, {"name": "random", "max_trials": 2}, hyperparameters=SPACE)
    cluster.set_partition("DOWN")
    lab.create()
    lab.wait_for_reason("is PENDING: PartitionDown")
    wait_until(lambda: lab.json("experiment", "show", 1)["goes_on_alone_on"] == ["hpc/1"])
    wait_until(lambda: list(cluster.home().rglob("1/snapshots/*/train.py")))
    (first,) = cluster.jobs()
    master.kill()
    master.wait()

    cluster.set_partition("UP")
    second = int(lab.marks("jobs", 4)[-1])
    assert lab.marks("jobs") == [str(first)] * 2 + [str(second)] * 2
    assert cluster.jobs("COMPLETED") == [first]
    lab.cli("agent", "set", "hpc", "time_limit=30", "save_seconds=", "idle_seconds=10")
    lab.marks(f"saved-{second}", 2)
    cluster.slurm(f"scancel {second}")
    third = int(lab.marks("jobs", 6)[-1])
    lab.marks(f"saved-{third}", 2)
    assert cluster.jobs("CANCELLED")[0] == second
    lab.open_gate("finish")

    assert lab.json("experiment", "wait", 1)["offline_runs"] >= 4
    for trial in lab.trials():
        steps = [int(step) for step in lab.marks(f"steps-{trial['id']}")]
        assert (trial["state"], trial["restarts"]) == ("completed", 0)
        assert lab.curve(trial["id"]) == [(step, trial["hparams"]["x"] / step) for step in range(1, steps[-1] + 1)]
        # A worker may be killed between a report and its mark, but never the other way round.
        every = lab.steps(trial["id"]) + [
            step for step, _ in lab.curve(trial["id"], "training", "loss", "--superseded")
        ]
        assert all(every.count(step) >= steps.count(step) for step in set(steps))
    wait_until(lambda: cluster.jobs() == [])
    best = lab.json("checkpoint", "list", 1, "--best")[0]
    lab.cli("checkpoint", "download", best["uuid"], "-o", "best")
    assert (lab.folder / "best/step").read_text() == str(best["steps"])


def test_jobs_follow_the_queue_up_to_their_limit_and_keep_to_their_gpus_and_cores(lab, cluster):
    cluster.install_gpus()
    cluster.occupy("--gres=gpu:2 --nodelist=gpu-a")
    cluster.add(job_cpus=1, max_jobs=2, batch_args="--nodelist=gpu-a", idle_seconds=10)
    facts = 'mark("facts", [os.environ.get(n) for n in ("CUDA_VISIBLE_DEVICES", "OMP_NUM_THREADS", "SLURM_NTASKS")])\n'
    lab.write(facts + MOVABLE, {"name": "random", "max_trials": 5}, resources={"max_slots": 1})
    lab.create()
    assert lab.marks("facts") == ["['2', '1', None]"]
    assert (lab.agent("hpc/1")["slots"], lab.agent("hpc/2")["job"], len(cluster.jobs())) == (1, None, 2)

    lab.cli("experiment", "set", 1, "max_slots=5")
    assert "PENDING: Resources" in lab.wait_for_reason("Resources", trial=2)["reason"]
    assert "PENDING: Resources" in lab.cli("agent", "list").stdout
    assert len(cluster.jobs()) == 3
    lab.open_gate("finish")
    assert lab.json("experiment", "wait", 1)["trial_counts"]["completed"] == 5
    assert {trial for trial in range(1, 6) if lab.hosts_of(trial) == ["hpc/1"]} == {1, 2, 3, 4, 5}

    assert "5 checkpoints" in lab.cli("agent", "remove", "hpc", status=2).stderr
    lab.cli("experiment", "delete", 1, "--now", "--yes")
    wait_until(lambda: not list(cluster.home().rglob("*.manifest.json")))
    lab.cli("agent", "remove", "hpc")
    assert [agent["name"] for agent in lab.json("agent", "list")] == ["local"]
    wait_until(lambda: not list(cluster.home().glob(".local/state/thresher/*")))
    assert len(cluster.jobs()) == 1


def test_a_refusal_shows_slurms_words_and_jobs_that_fail_are_not_submitted_for_ever(lab, cluster):
    assert "nvalid partition" in cluster.add(partition="$(id)", max_jobs=1, job_cpus=1)["warning"]
    lab.write()
    lab.create()
    lab.wait_for_reason("invalid partition specified: $(id)")
    assert "nvalid partition" in lab.cli("doctor", "hpc", status=1).stdout

    # The nodes have no driver.
    lab.cli("agent", "set", "hpc", "partition=main")
    reason = lab.wait_for_reason("3 jobs in a row")["reason"]
    assert "The job was to have GPUs" in reason
    assert len(cluster.jobs("all")) == 3
    lab.cli("agent", "set", "hpc", "job_gpus=0")
    assert lab.json("experiment", "wait", 1)["state"] == "completed"


def test_a_trial_spans_a_jobs_nodes_and_checkpoints_move_between_them_on_the_spot(lab, cluster):
    cluster.add(job_gpus=0, job_cpus=1, job_nodes=2, max_jobs=2)
    lab.write(resources={"slots_per_trial": 3})
    assert "can give it 2" in lab.cli("run", lab.config, status=2).stderr
    ranks = 'mark("ranks", " ".join([os.environ["PET_NODE_RANK"], os.environ["MASTER_ADDR"], os.uname().nodename]))'
    lab.write(ranks, resources={"slots_per_trial": 2})
    lab.json("run", lab.config)
    assert sorted(lab.marks("ranks")) == ["0 10.77.1.11 gpu-a", "1 10.77.1.11 gpu-b"]
    assert len(cluster.jobs()) == 1

    lab.write(MOVABLE)
    lab.create()
    lab.marks("steps")
    lab.cli("agent", "disable", lab.hosts_of(2)[0])
    assert lab.marks("steps", 2) == ["2:1", "2:2"]
    assert sorted(lab.hosts_of(2)) == ["hpc/1", "hpc/1.2"]
    assert [file.stat().st_nlink for file in cluster.home().rglob("checkpoints/*/step")] == [2, 2]
    lab.open_gate("finish")

    searcher = {"name": "async_halving", "num_rungs": 2, "divisor": 2, "max_length": 10, "max_trials": 4}
    lab.write(LADDER.format(""), {**searcher, "max_concurrent_trials": 2}, hyperparameters=SPACE)
    assert lab.json("run", lab.config)["trial_counts"]["completed"] >= 2


@pytest.mark.parametrize("way", ["batch_args", "SBATCH_CLUSTERS", "SITES_CHOICE"])
def test_jobs_on_another_cluster_are_seen_and_canceled_there(lab, cluster, way):
    cluster.wrap(SEVERAL_CLUSTERS, "sbatch", "squeue", "scancel")
    cluster.log_in_with(f"export {way}=campus")
    cluster.set_partition("DOWN")
    cluster.add(job_gpus=0, job_cpus=1, max_jobs=1, batch_args="--clusters=campus" if way == "batch_args" else "")
    lab.write(MOVABLE)
    lab.create()
    lab.wait_for_reason("is PENDING: PartitionDown")
    (first,) = cluster.jobs()
    lab.cli("agent", "set", "hpc", "time_limit=20")
    (second,) = wait_until(lambda: set(cluster.jobs()) - {first})
    assert cluster.jobs("CANCELLED") == [first]
    cluster.set_partition("UP")
    lab.marks("steps")

    # The job that runs is not taken for ended once the settings name another cluster.
    lab.cli("agent", "set", "hpc", "batch_args=")
    wait_until(lambda: lab.cli("doctor", "hpc", status=None).returncode == (way == "batch_args"))
    wait_until(lambda: f"Job {second} runs" in lab.cli("agent", "list").stdout)
    lab.open_gate("finish")
    assert [run["outcome"] for run in lab.wait_for_trial("completed")["runs"]] == ["finished"]
    assert cluster.jobs("all") == [first, second]


def test_a_cluster_that_is_down_holds_up_no_job_on_another(lab, cluster):
    # sbatch chooses among the clusters that answer.
    down = '[[ $1 != --clusters=down ]] || { echo "Unable to contact slurm controller" >&2; exit 1; }\n'
    cluster.wrap(down + 'set -- "${@/down,/}"' + SEVERAL_CLUSTERS, "sbatch", "squeue", "scancel")
    cluster.add(job_gpus=0, job_cpus=1, max_jobs=1, batch_args="--clusters=down,campus")
    lab.write()
    lab.create()
    lab.wait_for_trial("completed")
    assert len(cluster.jobs("all")) == 1


def test_a_search_waits_out_maintenance_and_a_busy_controller_with_one_job(lab, cluster):
    cluster.wrap(BUSY_CONTROLLER, "sbatch")
    lab.open_gate("lose-reply")
    cluster.inside("jump", "scontrol update NodeName=gpu-a,gpu-b State=DRAIN Reason=maintenance")
    assert "not available" in cluster.add(job_gpus=0, job_cpus=1, max_jobs=1)["warning"]
    lab.write()
    lab.create()
    lab.wait_for_reason("is PENDING")
    cluster.inside("jump", "scontrol update NodeName=gpu-a,gpu-b State=RESUME")
    lab.wait_for_trial("completed")
    assert not (lab.signals / "lose-reply").exists()
    wait_until(lambda: lab.cli("doctor", "hpc", status=None).returncode == 0)
    assert len(cluster.jobs("all")) == 1


def test_a_submission_that_timed_out_is_repeated(lab, cluster):
    cluster.wrap(BUSY_CONTROLLER, "sbatch")
    lab.open_gate("lose")
    cluster.add(job_gpus=0, job_cpus=1, max_jobs=1)
    lab.write()
    lab.create()
    lab.wait_for_trial("completed")
    assert not (lab.signals / "lose").exists()


@pytest.mark.parametrize("cluster", [{"has_gres": False}], indirect=True)
@pytest.mark.parametrize("nodes", [1, 2])
def test_a_cluster_without_gres_gives_whole_nodes_with_all_their_gpus(lab, cluster, nodes):
    cluster.install_gpus()
    assert "Set job_gpus to 0" in cluster.add(job_nodes=nodes, max_jobs=1)["warning"]
    lab.cli("agent", "set", "hpc", "job_gpus=3")
    wait_until(lambda: "would take a job" in lab.cli("doctor", "hpc", status=None).stdout)
    seat = 'mark("seats", os.uname().nodename + " " + os.environ["CUDA_VISIBLE_DEVICES"])\n'
    lab.write(seat + MOVABLE, {"name": "random", "max_trials": 3 * nodes})
    lab.create()
    seats = {tuple(seat.split()) for seat in lab.marks("seats", 3 * nodes)}
    assert (len(seats), len({gpu for _, gpu in seats})) == (3 * nodes, 3)
    assert cluster.slurm("squeue -h -o %C") == [str(2 * nodes)]


def test_a_preempted_job_saves_in_its_grace_time_and_submits_its_successor(lab, cluster):
    master = lab.serve()
    cluster.wrap(BUSY_CONTROLLER, "sbatch")
    cluster.add(job_gpus=0, job_cpus=1, max_jobs=1)
    lab.write(MOVABLE)
    lab.create()
    lab.marks("steps")
    wait_until(lambda: lab.json("experiment", "show", 1)["goes_on_alone_on"] == ["hpc/1"])
    wait_until(lambda: cluster.slurm("squeue -h -s -o %j").count("thresher-notice"))
    master.kill()
    master.wait()

    lab.open_gate("lose")
    cluster.slurm("sbatch --partition=urgent --nodes=2 --exclusive --output=/dev/null --wrap true")
    assert lab.marks("steps", 2) == ["1:1", "1:2"]
    assert not (lab.signals / "lose").exists()
    lab.open_gate("finish")
    assert lab.wait_for_trial("completed")["restarts"] == 0


def test_a_job_that_stays_completing_is_replaced_and_not_asked_about(lab, cluster):
    cluster.wrap('echo >>/run/signals/squeue; exec $real "$@"', "squeue")
    cluster.add(job_gpus=0, job_cpus=1, max_jobs=1)
    lab.write(STEADY, hyperparameters={"x": 1})
    lab.create()
    (first,) = lab.marks("jobs")
    lab.open_gate(f"completing-{first}")
    cluster.slurm(f"scancel {first}")
    second = lab.marks("jobs", 2)[1]
    began, asked = time.monotonic(), len(lab.marks("squeue"))
    lab.marks(f"saved-{second}", 25)
    assert len(lab.marks("squeue")) - asked <= 2 + (time.monotonic() - began) // 20
    assert cluster.jobs("COMPLETING") == [int(first)]


def test_only_the_setup_sees_slurms_job_id(lab, cluster):
    cluster.add(job_gpus=0, job_cpus=1, max_jobs=1, setup="export SCRATCH=/scratch/$SLURM_JOB_ID")
    lab.write('mark("seen", json.dumps(dict(os.environ)))')
    lab.json("run", lab.config)
    seen = strict_json(lab.marks("seen")[0])
    (job,) = cluster.jobs("all")
    assert (seen["SCRATCH"], seen["THRESHER_JOB_ID"]) == (f"/scratch/{job}", str(job))
    assert {name for name in seen if name.startswith("SLURM_")} <= {"SLURM_CONF", "SLURM_CLUSTER_NAME"}


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (["--set", "partition=gpu"], "partition is a setting of clusters"),
        (["--slurm", "--set", "time_limit=2h"], "'2h' is not a time limit"),
        (["--slurm", "--set", "time_limit=5", "--set", "save_seconds=300"], "less than time_limit"),
        (["--slurm", "--set", "batch_args=--qos long"], "'long' in batch_args"),
    ],
)
def test_wrong_settings_are_refused_before_any_login(lab, servers, settings, words):
    assert words in lab.cli("agent", "add", "hpc", *settings, status=2).stderr


def test_a_login_node_without_slurm_says_so_and_its_jobs_follow_its_settings(lab, servers):
    for program in ("sbatch", "squeue"):
        stand_in = servers.home("hpc") / "bin" / program
        write_program(stand_in, "#!/bin/sh\necho Unable to contact slurm controller >&2; exit 1\n")
    (servers.home("hpc") / "login").write_text("PATH=$HOME/bin:$PATH")
    assert lab.json("agent", "add", "hpc", "--slurm")["warning"] == "squeue says: Unable to contact slurm controller"
    names = lambda: [agent["name"] for agent in lab.json("agent", "list")]  # noqa: E731
    assert names() == ["hpc", "hpc/1", "hpc/2", "hpc/3", "hpc/4", "local"]
    lab.cli("agent", "set", "hpc", "max_jobs=1", "job_nodes=2", "label=big")
    wait_until(lambda: names() == ["hpc", "hpc/1", "hpc/1.2", "local"], names)
    assert lab.agent("hpc/1.2")["label"] == "big"
    assert "Name hpc instead" in lab.cli("agent", "set", "hpc/1", "label=", status=2).stderr
    lab.cli("agent", "remove", "hpc")
