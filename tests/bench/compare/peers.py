"""Usage: peers.py FUNCTION JSON_ARGUMENTS. Each writes its figures to a file, and checks that the work was done."""

import contextlib
import json
import os
import sqlite3
import statistics
import subprocess
import sys
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from common import NAMES, memory_of, rows_of, values
from lab import wait_until


def write_events(folder, names, numbers, queue=10):
    """Gives the seconds until the last call had returned, and until all was written. A step is one event."""
    from tensorboard.compat.proto.event_pb2 import Event
    from tensorboard.summary.writer.event_file_writer import EventFileWriter

    rows = rows_of(names, numbers)
    writer = EventFileWriter(folder, max_queue_size=queue)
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
    """The better of its default queue and one that never fills."""
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    numbers = values(4 * steps)
    times = []
    for folder, queue in (("short", 10), ("long", steps + 1)):
        times.append(write_events(folder, NAMES, numbers, queue))
        stored = EventAccumulator(folder, {"scalars": 0}).Reload()
        assert all([point.value for point in stored.Scalars(name)] == numbers[at::4] for at, name in enumerate(NAMES))
    called, written = map(min, *times)
    return {"cost": 1e6 * called / steps, "rate": len(numbers) / written}


def tensorboard_fill(folder, count):
    write_events(folder, ["loss"], values(count))


def tensorboard_bytes(file):
    numbers = json.loads(Path(file).read_text())
    write_events("events", NAMES, numbers)
    return {"bytes": sum(file.stat().st_size for file in Path("events").iterdir()) / len(numbers)}


def ask(path, body=None):
    request = urllib.request.Request(f"http://127.0.0.1:6006/{path}", body and json.dumps(body).encode())
    request.add_header("Content-Type", "application/json")
    with contextlib.suppress(OSError), urllib.request.urlopen(request) as answer:
        return answer.read()


@contextlib.contextmanager
def serving(command):
    with subprocess.Popen(command) as server:
        try:
            yield psutil.Process(server.pid)
        finally:
            server.terminate()


def time_chart(command, steps_of_chart, count):
    """Once the server has loaded all, and with whatever it keeps from one request to the next."""
    seconds = []
    with serving(command):
        wait_until(lambda: steps_of_chart()[-1:] == [count - 1], timeout=600)
        for _ in range(11):
            began = time.perf_counter()
            # Trackio halves its sample until that fits the 1,200 columns.
            assert len(steps_of_chart()) >= min(count, 600)
            seconds.append(time.perf_counter() - began)
    return {"chart": 1000 * statistics.median(seconds)}


def time_start(command, answers):
    began = time.perf_counter()
    with serving(command) as server:
        wait_until(answers)
        seconds = time.perf_counter() - began
        wait_until(lambda: server.cpu_percent(0.5) < 5)
        return {"start": 1000 * seconds, "memory": memory_of([server, *server.children(recursive=True)])}


def tensorboard_command(folder):
    return ["tensorboard", f"--logdir={folder}", "--host=127.0.0.1", "--port=6006"]


def tensorboard_chart(folder, count):
    def steps():
        return [step for _, step, _ in json.loads(ask("data/plugin/scalars/scalars?run=.&tag=loss") or "[]")]

    return time_chart(tensorboard_command(folder), steps, count)


def tensorboard_start():
    return time_start(tensorboard_command("."), lambda: ask("data/runs"))


TRACKIO_SERVER = "import trackio; trackio.show(open_browser=False, share=False, host='127.0.0.1', server_port=6006)"


def trackio_log(folder, names, numbers):
    """Gives the seconds until the last call had returned, and until all was written. It watches nothing else."""
    os.environ["TRACKIO_DIR"] = os.path.abspath(folder)
    import trackio

    rows = rows_of(names, numbers)
    run = trackio.init("project", "run", auto_log_gpu=False, auto_log_cpu=False, capture_console=False)
    began = time.perf_counter()
    for step, row in enumerate(rows):
        run.log(row, step)
    called = time.perf_counter() - began
    trackio.finish()
    written = time.perf_counter() - began
    assert all(trackio_values(folder, name) == numbers[at :: len(names)] for at, name in enumerate(names))
    return called, written


def trackio_values(folder, name):
    os.environ["TRACKIO_DIR"] = os.path.abspath(folder)
    from trackio.sqlite_storage import SQLiteStorage

    return [point["value"] for point in SQLiteStorage.get_metric_values("project", "run", name)]


def trackio_reports(steps):
    called, written = trackio_log("trackio", NAMES, values(4 * steps))
    return {"cost": 1e6 * called / steps, "rate": 4 * steps / written}


def trackio_fill(folder, count):
    trackio_log(folder, ["loss"], values(count))


def trackio_bytes(file):
    numbers = json.loads(Path(file).read_text())
    trackio_log("trackio", NAMES, numbers)
    # Without its write-ahead log, and without the tables that an empty project has too.
    with contextlib.closing(sqlite3.connect("trackio/project.db", isolation_level=None)) as database:
        size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        (full,) = database.execute(size).fetchone()
        database.executescript("DELETE FROM metrics; VACUUM")
        return {"bytes": (full - database.execute(size).fetchone()[0]) / len(numbers)}


def trackio_chart(folder, count):
    def steps():
        request = {"project": "project", "runs": [{"run": "run"}], "max_points": 1200, "scalar_only": True}
        answer = ask("api/get_logs_batch", request)
        return [row["step"] for row in json.loads(answer)["data"][0]["logs"]] if answer else []

    os.environ["TRACKIO_DIR"] = folder
    return time_chart([sys.executable, "-c", TRACKIO_SERVER], steps, count)


def trackio_read(folder, count):
    trackio_values(folder, "loss")  # Its import is not timed.
    began = time.perf_counter()
    numbers = trackio_values(folder, "loss")
    seconds = time.perf_counter() - began
    assert numbers == values(count)
    return {"read": 1000 * seconds}


def trackio_start():
    return time_start([sys.executable, "-c", TRACKIO_SERVER], lambda: ask("version"))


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


def ray_trials(count, reuses, imports_torch=False):
    import ray
    from ray import tune

    def trial(point):
        if imports_torch:
            import torch  # noqa: F401
        for step in (1, 2, 3, 4):
            tune.report({"loss": point["x"] / step})

    ray.init("local", num_cpus=2, num_gpus=0, include_dashboard=False, _node_ip_address="127.0.0.1")
    asha = tune.schedulers.ASHAScheduler(max_t=4, grace_period=1, reduction_factor=2)
    draws = tune.search.BasicVariantGenerator(max_concurrent=2, random_state=0)
    search = tune.TuneConfig("min", "loss", draws, asha, count, reuse_actors=reuses)
    # Each result is stored once, as ours is, and not in three formats.
    output = tune.RunConfig(storage_path=os.getcwd(), verbose=0, callbacks=[tune.logger.JsonLoggerCallback()])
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
