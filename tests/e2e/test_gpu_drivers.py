"""What GPUs are called, and drivers that are broken, divided or restricted. NVIDIA's library is a stand-in."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from servers import CUDA, DRIVER_NOT_LOADED, GPU_IS_LOST, NO_PERMISSION, NOT_SUPPORTED, Gpus

from lab import MOVABLE, wait_until

HOLDS_GPUS = CUDA + 'mark("pids", os.getpid()); mark("gpus", cuda_devices())' + MOVABLE
# All that DeepSpeed and vLLM do with the variable.
READS_NUMBERS = 'mark("numbers", [int(name) for name in os.environ["CUDA_VISIBLE_DEVICES"].split(",")])\n'
PROHIBITED, EXCLUSIVE = 2, 3
ME = {"pid": os.getpid(), "mib": 4000}


def trials(count):
    return {"name": "random", "max_trials": count}


def reasons(lab):
    return [slot["reason"] for slot in lab.json("slot", "list")]


def given(lab, trial=1):
    return ",".join(lab.json("trial", "show", trial)["runs"][-1]["hosts"][0]["gpus"])


@pytest.mark.parametrize(
    ("cards", "granted", "numbers", "uuids"),
    [
        ([{"used_mib": 9000}, {}, {"speed": 1}], None, [1, 2], "GPU-1f1f,GPU-2f2f"),
        ([{}, {}, {}, {}], "3,GPU-1f", [3, 1], "GPU-3f3f,GPU-1f1f"),
        ([{"fails": {"handle": NO_PERMISSION}}, {}, {}], "0,1", [0, 1], "GPU-1f1f,GPU-2f2f"),
        ([{"bus": 9}, {"bus": 5}], None, [1, 0], "GPU-0f0f,GPU-1f1f"),
    ],
    ids=["a faster card", "the agent's own variable", "a job's cgroup", "another order on the bus"],
)
def test_gpus_are_named_by_numbers_that_mean_the_right_cards(lab, cards, granted, numbers, uuids):
    gpus = Gpus(lab, len(cards))
    for index, facts in enumerate(cards):
        gpus.set(index, **facts)
    if granted:
        lab.env["CUDA_VISIBLE_DEVICES"] = granted
    lab.cli("agent", "set", "local", "setup=export CUDA_DEVICE_ORDER=FASTEST_FIRST CUDA_VISIBLE_DEVICES=0")
    script = CUDA + READS_NUMBERS + 'mark("gpus", cuda_devices())'
    lab.write(script, entrypoint=["python3", "train.py"], resources={"slots_per_trial": 2})
    lab.json("run", lab.config)
    assert (lab.marks("numbers"), lab.marks("gpus"), given(lab)) == ([str(numbers)], [uuids], uuids)


@pytest.mark.parametrize("doubt", ["lost", "mps"])
def test_where_cuda_may_count_otherwise_gpus_are_named_by_uuid(lab, doubt):
    Gpus(lab, 2).set(0, lost=doubt == "lost", used_mib=9000)
    lab.env["CUDA_MPS_PIPE_DIRECTORY"] = str(lab.signals)
    if doubt == "mps":
        (lab.signals / "control").touch()
    lab.write('mark("names", os.environ["CUDA_VISIBLE_DEVICES"])')
    lab.json("run", lab.config)
    assert lab.marks("names") == ["GPU-1f1f"]


def test_a_broken_driver_closes_the_server_until_it_is_mended(lab, servers):
    gpus = Gpus(lab, 2)
    gpus.change(broken=True)
    servers.home("gpu-a")
    lab.cli("agent", "add", "gpu-a")
    assert "Driver/library version mismatch" in lab.cli("agent", "list").stdout
    lab.write(HOLDS_GPUS, entrypoint=["python3", "train.py"], resources={"slots_per_trial": 2})
    lab.create()
    assert lab.wait_for_reason("Driver/library version mismatch")["runs"] == []

    lab.cli("agent", "set", "gpu-a", "gpu_cooldown=0")
    gpus.change(broken=False)
    assert lab.marks("gpus") == ["GPU-0f0f,GPU-1f1f"]
    assert lab.agent("gpu-a")["slots"] == 2
    assert "mismatch" not in lab.cli("agent", "show", "gpu-a").stdout


def test_cpu_slots_need_no_driver(lab):
    Gpus(lab, 1).change(broken=True)
    lab.write(CUDA + 'mark("gpus", [cuda_devices()])')
    lab.run()
    assert lab.marks("gpus") == ["['']"]


def test_an_update_under_running_trials_starts_no_more(lab):
    gpus = Gpus(lab, 2)
    library = Path(shutil.copytree(lab.env["LD_LIBRARY_PATH"], lab.folder / "lib"), "libnvidia-ml.so.1")
    lab.env["LD_LIBRARY_PATH"] = str(library.parent)
    lab.write(HOLDS_GPUS)
    lab.create()
    lab.marks("gpus")
    gpus.set(0, temperature=60)
    wait_until(lambda: lab.json("slot", "list")[0]["temperature"] == 60)
    gpus.change(broken=True)
    shutil.copy(library, lab.folder / "newer")
    (lab.folder / "newer").replace(library)
    lab.create()
    assert lab.wait_for_reason("Driver/library version mismatch", 2)["state"] == "queued"
    lab.open_gate("finish")
    lab.wait_for_trial("completed")


@pytest.mark.parametrize(
    ("vendor", "kind", "granted", "is_closed"),
    [
        ("0x10de", "0x030200", None, True),
        ("0x10de", "0x030200", "-1", False),
        ("0x10de", "0x060400", None, False),
        ("0x1002", "0x030000", None, False),
    ],
    ids=["a card", "a hidden card", "a bridge", "another maker's card"],
)
def test_a_library_without_its_module_closes_only_a_machine_with_a_card(lab, root, vendor, kind, granted, is_closed):
    Gpus(lab, 0).change(fails={"init": DRIVER_NOT_LOADED})
    if granted:
        lab.env["CUDA_VISIBLE_DEVICES"] = granted
    device = lab.folder / "sys/pci/devices/0000:01:00.0"
    device.mkdir(parents=True)
    (device / "vendor").write_text(vendor + "\n")
    (device / "class").write_text(kind + "\n")
    lab.prefix = ["unshare", "--mount", "sh", "-c", 'mount --bind "$0" /sys/bus && exec "$@"', lab.folder / "sys"]
    lab.write()
    lab.create()
    if is_closed:
        assert lab.wait_for_reason("Driver Not Loaded")["runs"] == []
    else:
        lab.wait_for_trial("completed")


def test_mig_instances_are_slots_of_their_own(lab):
    gpus = Gpus(lab, 2)
    gpus.set(0, mig=[{"uuid": "MIG-aa", "compute": [ME]}, None, {"uuid": "MIG-bb"}, {"uuid": "MIG-cc"}])
    gpus.set(1, mig=[])
    lab.cli("agent", "set", "local", "gpus=MIG-a,MIG-b,1", "gpu_cooldown=0")
    lab.write(HOLDS_GPUS, trials(2))
    lab.create()
    assert lab.marks("gpus") == ["MIG-bb"]
    assert [slot["uuid"] for slot in lab.json("slot", "list")] == ["MIG-aa", "MIG-bb", "MIG-cc", "GPU-1f1f"]
    taken, ours, left_out, empty = reasons(lab)
    assert taken.startswith("GPU 0 (MIG 0) is used by") and ours is None
    assert "is not in the setting" in left_out and "has no instance" in empty

    gpus.set(1, mig=[{"uuid": "MIG-dd"}])
    assert lab.marks("gpus", 2)[1] == "MIG-dd"
    assert lab.json("slot", "list")[-1]["uuid"] == "MIG-dd" and len(reasons(lab)) == 4


def test_a_trial_with_several_slots_gets_only_whole_gpus(lab):
    gpus = Gpus(lab, 3)
    gpus.set(0, mig=[{"uuid": "MIG-aa"}, {"uuid": "MIG-bb"}])
    lab.write(HOLDS_GPUS, trials(2), entrypoint=["python3", "train.py"], resources={"slots_per_trial": 2})
    lab.create()
    assert lab.marks("gpus") == ["GPU-1f1f,GPU-2f2f"]
    assert lab.trials()[1]["state"] == "queued"
    lab.write(resources={"slots_per_trial": 3})
    assert "needs 3 slots, and the largest agent has 2" in lab.cli("experiment", "create", lab.config).stdout


def test_a_job_that_slurm_gives_a_mig_instance_runs_on_it(lab, cluster):
    cluster.install_gpus()
    card = {"uuid": "GPU-0f", "mig": [{"uuid": "MIG-aa"}, {"uuid": "MIG-bb"}]}
    (cluster.home() / "gpus.json").write_text(json.dumps({"gpus": [card]}))
    # This Slurm is built without NVML. One that has it sets the variable so.
    cluster.wrap("""sed -i '1a export CUDA_VISIBLE_DEVICES=MIG-bb' "${@: -1}"; exec $real "$@"\n""", "sbatch")
    cluster.add(job_cpus=1)
    lab.write('mark("names", os.environ["CUDA_VISIBLE_DEVICES"])')
    lab.create()
    assert lab.marks("names") == ["MIG-bb"]


def test_a_gpu_whose_use_cannot_be_read_is_not_free(lab):
    gpus = Gpus(lab, 3)
    gpus.set(0, fails={"compute": GPU_IS_LOST})
    gpus.set(1, fails={"memory": GPU_IS_LOST})
    gpus.set(2, fails={"memory": NOT_SUPPORTED})
    lab.write(HOLDS_GPUS, trials(2))
    lab.create()
    assert lab.marks("gpus") == ["GPU-2f2f"]
    assert reasons(lab)[:2] == [f"The driver does not tell who uses GPU {index}: GPU is lost." for index in (0, 1)]
    gpus.set(1, fails={})
    assert lab.marks("gpus", 2)[1] == "GPU-1f1f"


def test_every_process_is_seen_under_a_driver_with_longer_entries(lab):
    gpus = Gpus(lab, 1)
    gpus.change(version="535.54.03")
    gpus.set(0, compute=[{"pid": 1, "mib": 1}] * 30 + [ME])
    assert reasons(lab)[0].endswith(f"process {os.getpid()}).")


def test_compute_modes_are_respected(lab):
    gpus = Gpus(lab, 3)
    gpus.set(0, mode=PROHIBITED)
    gpus.set(1, mode=EXCLUSIVE, compute=[{**ME, "mib": 20}])
    gpus.set(2, mode=EXCLUSIVE)
    lab.cli("agent", "set", "local", "slots_per_gpu=2")
    lab.write(HOLDS_GPUS, trials(2))
    lab.create()
    assert lab.marks("gpus") == ["GPU-2f2f"]
    prohibited, _, taken, _, ours, spare = reasons(lab)
    assert ("prohibits" in prohibited, "is used by" in taken, ours, "exclusive" in spare) == (True, True, None, True)
    assert lab.trials()[1]["state"] == "queued"

    shutil.copy("/bin/cat", lab.folder / "nvidia-cuda-mps-server")
    with subprocess.Popen([lab.folder / "nvidia-cuda-mps-server"], stdin=subprocess.PIPE) as server:
        gpus.set(2, compute=[{"pid": server.pid, "mib": 30}])
        assert lab.marks("gpus", 2) == ["GPU-2f2f"] * 2


def test_nccl_is_given_one_interface_and_not_all_that_begin_alike(lab):
    script = 'mark("names", os.environ["NCCL_SOCKET_IFNAME"] + " " + os.environ["GLOO_SOCKET_IFNAME"])'
    lab.write(script, entrypoint=["python3", "train.py"], resources={"slots_per_trial": 2})
    lab.run()
    assert lab.marks("names") == ["=lo lo"]


def test_one_experiments_cpu_slots_send_no_other_to_the_cpus(lab):
    gpus = Gpus(lab, 1)
    gpus.set(0, used_mib=9000)
    lab.cli("agent", "set", "local", "gpu_cooldown=0")
    lab.write(CUDA + 'mark(f"gpus-{info.trial.trial_id}", [cuda_devices()])')
    lab.create()
    lab.run(slots=1)
    gpus.set(0, used_mib=0)
    lab.cli("experiment", "wait", 1)
    lab.run(slots=1)
    lab.json("run", lab.config)
    assert [lab.marks(f"gpus-{trial}") for trial in (1, 2, 3, 4)] == [
        ["['GPU-0f0f']"],
        ["['']"],
        ["['']"],
        ["['GPU-0f0f']"],
    ]


def test_the_doctor_counts_each_kind_of_card(lab):
    Gpus(lab, 3).set(1, name="Other card")
    shown = lab.cli("doctor", "local", status=None).stdout
    assert "1 × Other card, 2 × Stand-in GPU" in shown  # noqa: RUF001
