"""Usage: peers.py FUNCTION JSON_ARGUMENTS. Each writes its figures to a file, and checks that the work was done."""

import contextlib
import json
import os
import statistics
import subprocess
import sys
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from common import NAMES, values
from lab import wait_until


def write_events(folder, names, numbers):
    """Gives the seconds until the last call had returned, and until all was written."""
    from tensorboard.compat.proto.event_pb2 import Event
    from tensorboard.summary.writer.event_file_writer import EventFileWriter

    rows = [dict(zip(names, numbers[at : at + len(names)])) for at in range(0, len(numbers), len(names))]  # noqa: B905
    writer = EventFileWriter(folder)
    began = time.perf_counter()
    for step, row in enumerate(rows):
        event = Event(step=step, wall_time=time.time())
        for name, number in row.items():
            event.summary.value.add(tag=name, simple_value=number)
        writer.add_event(event)
    called = time.perf_counter() - began
    writer.close()
    return called, time.perf_counter() - began


def tensorboard_reports(steps):
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    numbers = values(4 * steps)
    called, written = write_events("events", NAMES, numbers)
    stored = EventAccumulator("events", {"scalars": 0}).Reload()
    assert all([point.value for point in stored.Scalars(name)] == numbers[at::4] for at, name in enumerate(NAMES))
    return {"cost": 1e6 * called / steps, "rate": len(numbers) / written}


def tensorboard_fill(folder, count):
    write_events(folder, ["loss"], values(count))


def tensorboard_bytes(file):
    losses = json.loads(Path(file).read_text())
    write_events("events", ["loss"], losses)
    return {"bytes": sum(file.stat().st_size for file in Path("events").iterdir()) / len(losses)}


def ask(path):
    with contextlib.suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:6006/data/{path}") as answer:
        return answer.read()


@contextlib.contextmanager
def tensorboard(folder):
    with subprocess.Popen(["tensorboard", f"--logdir={folder}", "--host=127.0.0.1", "--port=6006"]) as server:
        try:
            yield psutil.Process(server.pid)
        finally:
            server.terminate()


def tensorboard_chart(folder, count):
    chart = lambda: json.loads(ask("plugin/scalars/scalars?run=.&tag=loss") or "[]")  # noqa: E731
    seconds = []
    with tensorboard(folder):
        wait_until(lambda: [step for _, step, _ in chart()[-1:]] == [count - 1])
        for _ in range(11):
            began = time.perf_counter()
            assert len(chart()) == 1000
            seconds.append(time.perf_counter() - began)
    return {"chart": 1000 * statistics.median(seconds)}


def tensorboard_start():
    began = time.perf_counter()
    with tensorboard(".") as server:
        wait_until(lambda: ask("runs"))
        seconds = time.perf_counter() - began
        wait_until(lambda: server.cpu_percent(0.5) < 5)
        memory = sum(process.memory_info().rss for process in [server, *server.children(recursive=True)])
    return {"start": 1000 * seconds, "memory": memory / 1e6}


def aim_fill(folder, count):
    from aim import Run

    run = Run(repo=folder, system_tracking_interval=None, capture_terminal_logs=False)
    for step, number in enumerate(values(count)):
        run.track(number, "loss", step)
    Path(folder, "hash").write_text(run.hash)
    run.close()


def aim_read(folder, count):
    from aim import Run
    from aim.storage.context import Context

    run = Run(Path(folder, "hash").read_text(), repo=folder, read_only=True)
    began = time.perf_counter()
    _, (numbers,) = run.get_metric("loss", Context({})).data.view("val").numpy()
    seconds = time.perf_counter() - began
    assert sorted(numbers) == sorted(values(count))
    return {"read": 1000 * seconds}


def ray_trials(count, reuses):
    import ray
    from ray import tune

    def trial(point):
        for step in (1, 2, 3, 4):
            tune.report({"loss": point["x"] / step})

    ray.init("local", num_cpus=2, num_gpus=0, include_dashboard=False, _node_ip_address="127.0.0.1")
    asha = tune.schedulers.ASHAScheduler(max_t=4, grace_period=1, reduction_factor=2)
    draws = tune.search.BasicVariantGenerator(max_concurrent=2, random_state=0)
    search = tune.TuneConfig("min", "loss", draws, asha, count, reuse_actors=reuses)
    output = tune.RunConfig(storage_path=os.getcwd(), verbose=0)
    began = time.perf_counter()
    results = tune.Tuner(trial, param_space={"x": tune.uniform(0, 1)}, tune_config=search, run_config=output).fit()
    seconds = time.perf_counter() - began
    assert (len(results), results.num_errors) == (count, 0)
    ray.shutdown()
    return {"rate": count / seconds}


def bare_launches(count):
    def launch_half(_):
        return {os.waitpid(os.posix_spawn("/bin/true", ["true"], {}), 0)[1] for _ in range(count // 2)}

    began = time.perf_counter()
    with ThreadPoolExecutor(2) as lanes:
        assert list(lanes.map(launch_half, range(2))) == [{0}, {0}]
    return {"rate": count / (time.perf_counter() - began)}


Path("figures").write_text(json.dumps(globals()[sys.argv[1]](*json.loads(sys.argv[2]))))
