"""DistributedContext, sharded checkpoints and the launchers."""

import json
import os
import pickle
import signal
import socket
import struct
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest
import thresher
from thresher import _links
from thresher.core import DistributedContext
from thresher.launch._marker import RankMarker
from trainer.simulated_hosts import free_ports, run_on_hosts

from lab import ROOT, wait_until

LAUNCHER = "python3 -m thresher.launch.torch_distributed"
WRAP_RANK = [sys.executable, "-m", "thresher.launch.wrap_rank"]
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(ROOT / "trainer/python")}

# Starts its own ranks, as a script without torch would.
OWN_LAUNCHER = """\
import json, os, pathlib, subprocess, sys
import thresher
from pytest import raises

info = thresher.get_cluster_info()
counts, host = info.container_slot_counts, info.container_rank
if len(sys.argv) == 1:
    children = [subprocess.Popen([sys.executable, __file__, str(local)]) for local in range(counts[host])]
    sys.exit(any([child.wait() for child in children]))
local = int(sys.argv[1])
rank = sum(counts[:host]) + local
ranks = thresher.core.DistributedContext(rank=rank, size=sum(counts), local_rank=local, local_size=counts[host],
                                         cross_rank=host, cross_size=len(counts), chief_ip=info.container_addrs[0])
core = thresher.core.init(distributed=ranks)
"""


def run_script(tmp_path, script, slot_counts, entrypoint="python3 train.py", prelude=OWN_LAUNCHER, **options):
    (tmp_path / "code").mkdir()
    (tmp_path / "code/train.py").write_text(prelude + textwrap.dedent(script))
    config = {"entrypoint": entrypoint, "searcher": {"max_length": {"batches": 5}}}
    return run_on_hosts(tmp_path / "code", config, slot_counts, **options)


def files_in(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*"))


def rank_of_two(rank):
    return DistributedContext(rank=rank, size=2, local_rank=rank, local_size=2, cross_rank=0, cross_size=1)


@pytest.fixture
def chief_address(monkeypatch):
    [port] = free_ports(1)
    monkeypatch.setenv("THRESHER_CHIEF_IP", "127.0.0.1")
    monkeypatch.setenv("THRESHER_CHIEF_PORT", str(port))
    monkeypatch.setenv("THRESHER_RUN_SECRET", "ab" * 32)
    monkeypatch.setattr(_links, "JOIN_SECONDS", 60)
    return "127.0.0.1", port


def test_collectives_and_the_chiefs_duties_on_uneven_hosts(tmp_path):
    script = """
        neighbours = [[0], [1, 2]][host]
        assert ranks.gather({rank}) == ([{0}, {1}, {2}] if rank == 0 else None)
        assert ranks.allgather(rank) == [0, 1, 2]
        assert ranks.broadcast(b"x" * 5_000_000 if rank == 0 else None) == b"x" * 5_000_000
        assert ranks.gather_local(rank) == (neighbours if local == 0 else None)
        assert ranks.allgather_local(rank) == neighbours
        if host == 1:
            assert ranks.broadcast_local(rank) == 1

        lengths = []
        for operation in core.searcher.operations():
            lengths.append(operation.length)
            if rank == 0:
                operation.report_completed(0.5)
        assert lengths == [5]
        if rank > 0:
            with raises(RuntimeError, match="Only the chief"):
                operation.report_completed(0.5)
            with raises(RuntimeError, match="without shard=True"), core.checkpoint.store_path():
                pass
            with raises(RuntimeError, match="ChiefOnly"):
                next(core.searcher.operations(thresher.core.SearcherMode.ChiefOnly))
            core = thresher.core.init(distributed=ranks, preempt_mode=thresher.core.PreemptMode.ChiefOnly)
            with raises(RuntimeError, match="ChiefOnly"):
                core.preempt.should_preempt()
    """
    assert run_script(tmp_path, script, [1, 2])[0].result == 0.5


def test_a_sharded_checkpoint_gathers_every_hosts_files_in_bounded_memory(tmp_path):
    script = """
        import tracemalloc

        tracemalloc.start()
        metadata = {"steps_completed": 3, "ranks": {str(rank): host}}
        with core.checkpoint.store_path(metadata, shard=True) as (folder, uuid):
            (folder / f"shard{rank}/empty").mkdir(parents=True)
            with open(folder / f"shard{rank}/weights", "wb") as file:
                for chunk in range(40):
                    file.write(bytes([rank + chunk]) * 1_000_000)
            if local == 0:
                (folder / "same").write_text("on every host")
        assert ranks.allgather(uuid) == [uuid] * 4
        assert tracemalloc.get_traced_memory()[1] < 10_000_000

        own = pathlib.Path(f"own{rank}")
        own.mkdir()
        (own / f"{rank}.sh").touch(0o755)
        (own / "left-out").write_text(str(rank))
        source = own if rank > 0 else None
        uuid = core.checkpoint.upload(source, {"steps_completed": 4}, shard=True, selector=lambda name: "." in name)
        assert ranks.allgather(uuid) == [uuid] * 4

        with raises(RuntimeError, match="different contents for the checkpoint's file left-out"):
            core.checkpoint.upload(own, {"steps_completed": 5}, shard=True)
        with raises(RuntimeError, match="disagree on the checkpoint's metadata steps_completed"):
            with core.checkpoint.store_path({"steps_completed": rank}, shard=True):
                pass
        with raises(ValueError, match="needs its step"), core.checkpoint.store_path(shard=True):
            pass
        with raises(RuntimeError, match="at least one rank"):
            core.checkpoint.upload(None, {"steps_completed": 5}, shard=True)
    """
    chief, other = run_script(tmp_path, script, [2, 2])
    stored, uploaded = chief.checkpoints
    shards = [f"shard{rank}{name}" for rank in range(4) for name in ("", "/empty", "/weights")]
    assert files_in(stored) == ["metadata.json", "same", *shards]
    for rank in range(4):
        expected = b"".join(bytes([rank + chunk]) * 1_000_000 for chunk in range(40))
        assert (stored / f"shard{rank}/weights").read_bytes() == expected
    metadata = json.loads((stored / "metadata.json").read_text())
    assert metadata == {"steps_completed": 3, "ranks": {"0": 0, "1": 0, "2": 1, "3": 1}}
    assert files_in(uploaded) == ["1.sh", "2.sh", "3.sh", "metadata.json"]
    assert os.access(uploaded / "3.sh", os.X_OK)
    assert files_in(chief.disk / "staging") == files_in(other.disk / "staging") == []


def test_all_ranks_pause_at_the_same_step_and_get_their_shards_back(lab):
    script = """
        if not info.latest_checkpoint:
            step = 0
            while not core.preempt.should_preempt():
                step += 1
                if step == 1:
                    (pathlib.Path(os.environ["SIGNALS"]) / "started").write_text("\\n")
            with core.checkpoint.store_path({"steps_completed": step}, shard=True) as (folder, _):
                (folder / str(rank)).write_text(str(rank))
        else:
            with core.checkpoint.restore_path(info.latest_checkpoint) as folder:
                assert (folder / str(rank)).read_text() == str(rank)
    """
    lab.write(resources={"slots_per_trial": 2})
    (lab.code / "train.py").write_text(OWN_LAUNCHER + textwrap.dedent(script))
    lab.create("--cpu-slots", 2)
    lab.marks("started")
    lab.cli("experiment", "pause", 1)
    lab.wait_for_trial("paused")
    lab.cli("experiment", "resume", 1)
    assert [run["outcome"] for run in lab.wait_for_trial("completed")["runs"]] == ["yielded", "finished"]


def test_outside_thresher_ranks_meet_and_notice_a_muddle_and_a_loss(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert thresher.core.init().distributed.allgather("alone") == ["alone"]
    with pytest.raises(RuntimeError, match="THRESHER_RUN_SECRET"):
        DistributedContext(rank=0, size=2, local_rank=0, local_size=1, cross_rank=0, cross_size=2, chief_ip="127.0.0.1")
    with ThreadPoolExecutor(2) as pool:
        chief, other = pool.map(rank_of_two, [0, 1])
    chief.broadcast(1)
    with pytest.raises(RuntimeError, match="this one is in should_preempt, and the chief in broadcast"):
        thresher.core.init(distributed=other).preempt.should_preempt()
    other.close()
    with pytest.raises(RuntimeError, match="rank 1 has gone"):
        chief.gather(1)
    chief.close()


class MakesFolder:
    def __init__(self, path):
        self.path = str(path)

    def __reduce__(self):
        return os.mkdir, (self.path,)


def framed_pickle(value):
    payload = pickle.dumps(("start-up", value))
    return struct.pack("!Q", len(payload)) + payload


def test_the_chief_unpickles_nothing_from_callers_without_the_secret_and_waits_on(chief_address, tmp_path):
    with ThreadPoolExecutor(1) as pool:
        chief = pool.submit(rank_of_two, 0)
        with wait_until(lambda: _links.knock(chief_address, "here")), socket.create_connection(chief_address) as caller:
            caller.sendall(struct.pack("!I64x", 1) + framed_pickle(MakesFolder(tmp_path / "unpickled")))
            with pytest.raises(RuntimeError, match="does not share this run's secret"):
                _links.join(chief_address, b"of another run", 1, "here", "the chief")
            with pytest.raises(ConnectionRefusedError):
                socket.create_connection(("127.0.0.2", chief_address[1]))
            other = rank_of_two(1)
    other.gather("real")
    assert chief.result().gather("chief") == ["chief", "real"]
    assert not (tmp_path / "unpickled").exists()
    chief.result().close()
    other.close()


def test_a_rank_unpickles_nothing_from_a_chief_without_the_secret(chief_address, tmp_path):
    with socket.create_server(chief_address) as listener, ThreadPoolExecutor(1) as pool:
        rank = pool.submit(rank_of_two, 1)
        with listener.accept()[0] as peer:
            peer.sendall(bytes(32))
            own_proof = peer.recv(68, socket.MSG_WAITALL)[-32:]
            peer.sendall(own_proof + framed_pickle(MakesFolder(tmp_path / "unpickled")))
            with pytest.raises(RuntimeError, match="does not share this run's secret"):
                rank.result()
    assert not (tmp_path / "unpickled").exists()


def test_a_chief_that_cannot_be_reached_is_named_with_the_host_that_tried(monkeypatch):
    def unreachable(self, address):
        raise OSError(113, "No route to host")

    monkeypatch.setattr(socket.socket, "connect", unreachable)
    monkeypatch.setattr(_links, "SILENCE_SECONDS", 0)
    with pytest.raises(RuntimeError, match=r"127\.0\.0\.2 cannot reach the chief at 127\.0\.0\.1, port 9: .*No route"):
        _links.join(("127.0.0.1", 9), b"", 1, "127.0.0.2", "the chief")


TORCH_SCRIPT = """
    import sys, torch, torch.distributed as dist, thresher

    ranks = thresher.core.DistributedContext.from_torch_distributed()
    dist.init_process_group("gloo")
    total = torch.tensor(ranks.rank + 1)
    dist.all_reduce(total)
    assert ranks.allgather(dist.get_rank()) == list(range(ranks.size))
    sys.stdout.write(f"{ranks.local_rank}/{ranks.local_size} on {ranks.cross_rank}: {total.item()} {sys.argv[1:]}\\n")
    dist.destroy_process_group()
"""


def test_the_launcher_and_a_users_own_torchrun_span_uneven_hosts(tmp_path):
    # One host of each kind.
    entrypoint = f"""sh -c 'if [ $PET_NODE_RANK = 0 ]; then exec {LAUNCHER} --role x -- python3 train.py --n -- 1
                            else exec python3 -m torch.distributed.run train.py; fi'"""
    chief, other = run_script(tmp_path, TORCH_SCRIPT, [2, 1], entrypoint, prelude="")
    assert {f"[rank={rank}] {rank}/2 on 0: 6 ['--n', '--', '1']" for rank in (0, 1)} <= set(chief.stdout.splitlines())
    assert "0/1 on 1: 6 []" in other.stdout.splitlines()


def test_the_launcher_ends_all_ranks_and_gives_the_true_cause_last(tmp_path):
    script = """
        import signal, thresher

        with thresher.core.init(distributed=thresher.core.DistributedContext.from_torch_distributed()) as core:
            if core.distributed.rank == 0:
                core.distributed.gather(None)
            elif core.distributed.rank == 1:
                raise ValueError("The data is rotten")
            signal.pause()
    """
    [host] = run_script(tmp_path, script, [3], f"{LAUNCHER} python3 train.py", prelude="", may_fail=True)
    assert (host.status, host.stderr.splitlines()[-1]) == (1, "[rank=1] ValueError: The data is rotten")


@pytest.mark.parametrize(
    ("entrypoint", "prelude"),
    [
        ("python3 train.py", OWN_LAUNCHER),
        ("python3 -m torch.distributed.run train.py", "import thresher\nthresher.core.init()\n"),
    ],
    ids=["own launcher", "torchrun"],
)
def test_a_rank_writes_each_line_in_one_piece(tmp_path, entrypoint, prelude):
    # A socket of packets shows where each write ended.
    script = """
        import os, socket, sys

        reader, writer = socket.socketpair(type=socket.SOCK_SEQPACKET)
        output = os.dup(1)
        os.dup2(writer.fileno(), 1)
        os.dup2(writer.fileno(), 2)
        print("loss", 0.5)
        sys.excepthook(KeyError, KeyError("cause"), None)
        os.write(output, b"%r\\n" % [reader.recv(100), reader.recv(100)])
    """
    entrypoint = f"env PYTHONUNBUFFERED=1 {entrypoint}"
    [host] = run_script(tmp_path, script, [2], entrypoint, prelude=prelude)
    assert host.stdout.splitlines() == [repr([b"loss 0.5\n", b"KeyError: 'cause'\n"])] * 2


def test_ranks_that_share_a_pipe_never_mix_their_lines():
    one, other = RankMarker(0), RankMarker(1)
    shared = (
        one.add(b"10%\r20") + one.show_unfinished() + other.add(b"a\r\n\nb") + one.add(b"%\nend\n") + other.finish()
    )
    assert (
        shared
        == b"[rank=0] 10%\r[rank=0] 20\r[rank=1] a\n[rank=1] \n[rank=0] 20%\r[rank=0] 20%\n[rank=0] end\n[rank=1] b\n"
    )


def test_nested_bars_leave_their_last_state_and_never_move_the_shared_cursor():
    output = b"\router 0\n\rinner 1\x1b[A\n\r       \x1b[A\r       \rnote\n\router 1\n\x1b[31mred\n"
    for cut in range(len(output)):
        marker = RankMarker(0)
        marked = marker.add(output[:cut]) + marker.add(output[cut:]) + marker.finish()
        assert b"\x1b[A" not in marked
        assert [line.rpartition(b"\r")[2][9:] for line in marked.split(b"\n")] == [
            b"note",
            b"outer 1",
            b"\x1b[31mred",
            b"",
        ]


def test_wrap_rank_shows_unfinished_lines_and_passes_on_signals_and_the_status():
    script = "import signal, sys; signal.signal(15, lambda *_: sys.exit('ended')); print(end='\\r5%'); sys.stdin.read()"
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    command = [*WRAP_RANK, "UNSET,MINE", "--", sys.executable, "-c", script]
    with subprocess.Popen(command, env={**ENVIRONMENT, "MINE": "7"}, **pipes) as wrapper:
        assert wrapper.stdout.read(12) == b"[rank=7] 5%\r"
        wrapper.send_signal(signal.SIGTERM)
        assert (wrapper.wait(60), wrapper.stderr.read()) == (1, b"[rank=7] ended\n")

    def run(*arguments):
        result = subprocess.run([*WRAP_RANK, *arguments], env=ENVIRONMENT, capture_output=True, text=True)
        return result.returncode, result.stdout + result.stderr

    assert run("--no-redirect-stdio", "0", "sh", "-c", "echo plain; kill -9 $$") == (137, "plain\n")
    assert run("3", "no-such-program") == (127, "[rank=3] Cannot run no-such-program: No such file or directory\n")
    assert run("UNSET", "true")[0] == 1
