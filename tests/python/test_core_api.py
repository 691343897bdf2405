"""The Python Core API inside a real trial."""

import json

from lab import ROOT


def test_numpy_and_torch_scalars_nested_maps_and_text(lab):
    lab.write("""
        import numpy, torch
        loss = (torch.ones(1, requires_grad=True) * 0.1).sum()
        metrics = {"tensor": loss, "one": torch.tensor([2]), "f32": numpy.float32(0.1), "flag": numpy.bool_(True),
                   "by": {"class": numpy.int64(4)}, "phase": "warm-up", "histogram": numpy.arange(2)}
        core.train.report_training_metrics(numpy.int64(7), metrics, batch_metrics=[{"loss": 1}, {"loss": 2}])
        with core.checkpoint.store_path({"steps_completed": torch.tensor(7), "loss": numpy.float64("nan")}):
            pass
    """)
    lab.run()
    float32 = 0.10000000149011612
    points = {
        point["name"]: point["value"] for point in lab.json("trial", "metrics", 1) if point["group"] == "training"
    }
    assert points == {"tensor": float32, "one": 2, "f32": float32, "flag": 1, "by.class": 4}
    assert lab.curve(1, "batches") == [(6, 1), (7, 2)]
    assert "training step 7: {'phase': 'warm-up', 'histogram': [0, 1]}" in lab.logs()
    assert lab.json("checkpoint", "list", 1)[0]["metadata"] == {"steps_completed": 7, "loss": "NaN"}


def test_a_flood_from_threads_and_a_forked_child_arrives_whole(lab):
    lab.write("""
        import threading

        def flood(name):
            for step in range(100_000):
                core.train.report_training_metrics(step, {name: step / 3})

        child = os.fork()
        if child == 0:
            flood("child")
            os._exit(0)
        threads = [threading.Thread(target=flood, args=(name,)) for name in "ab"]
        for thread in threads:
            thread.start()
        os.waitpid(child, 0)
    """)
    lab.run()
    for name in ("a", "b", "child"):
        assert lab.curve(1, name=name) == [(step, step / 3) for step in range(100_000)]


def test_misuse_raises_with_the_cause(lab):
    script = """
        from pytest import raises

        with raises(TypeError, match="'thing' must be a number"):
            core.train.report_training_metrics(1, {"thing": object()})
        with raises(TypeError, match="whole number"):
            core.train.report_training_metrics(1.5, {"loss": 1})
        with raises(RuntimeError, match="is None"):
            core.train.report_validation_metrics(1, {"loss": None})
        with raises(ValueError, match="without a dot"):
            core.train.report_metrics("a.b", 1, {"loss": 1})
        with raises(ValueError, match="steps_completed"), core.checkpoint.store_path():
            pass
        with raises(RuntimeError, match="no checkpoint"), core.checkpoint.restore_path("../.."):
            pass
        with raises(RuntimeError, match="before asking for the next"):
            list(core.searcher.operations())
        operation = next(core.searcher.operations())
        assert (operation.length, core.searcher.get_configured_units()) == (3, thresher.core.Unit.EPOCHS)
        operation.report_completed(0.5)
        with raises(RuntimeError, match="twice"):
            operation.report_completed(0.5)
    """
    lab.write(script, {"max_length": {"epochs": 3}})
    assert lab.run()["best_metric"] == 0.5
    assert lab.json("checkpoint", "list", 1) == []


def test_upload_download_and_the_experiments_best(lab):
    script = """
        mark("best", core.train.get_experiment_best_validation())
        core.train.report_validation_metrics(1, {"loss": 0.25})
        uuid = core.checkpoint.upload(".", {"steps_completed": 1}, selector=lambda path: path.endswith(".py"))
        core.checkpoint.download(uuid, "../copy")
        assert sorted(os.listdir("../copy")) == ["metadata.json", "train.py"]
        assert core.checkpoint.get_metadata(uuid) == {"steps_completed": 1}
    """
    lab.write(script, {"name": "random", "max_trials": 2})
    assert lab.run(slots=1)["reason"] is None
    assert lab.marks("best") == ["None", "0.25"]


def test_any_language_can_report_in_json_lines(lab):
    requests = [
        {"type": "metrics", "group": "validation", "step": 3, "metrics": {"loss": 0.5, "odd": "-Infinity"}},
        {"type": "x"},
    ]
    lines = "".join(json.dumps(request) + "\n" for request in requests) + "not json\n"
    lab.write(f"""
        import socket
        peer = socket.socket(socket.AF_UNIX)
        peer.connect(os.environ["THRESHER_SOCKET"])
        peer.sendall({lines.encode()!r})
        replies = peer.makefile()
        assert ["error" in json.loads(replies.readline()) for _ in range(3)] == [False, True, True]
    """)
    assert lab.run()["best_metric"] == 0.5
    assert lab.curve(1, "validation", "odd") == [(3, float("-inf"))]


def test_the_example_finds_the_slope(lab):
    example = ROOT / "resources/examples/python/search.yaml"
    assert lab.json("run", example, "--set", "reproducibility.experiment_seed=1")["best_metric"] < 0.02


def test_signal_handlers_may_report_ask_and_raise(lab):
    lab.write("""
        import itertools, signal

        ticks = itertools.count()
        may_raise = False

        def on_alarm(*_):
            global may_raise
            tick = next(ticks)
            core.train.report_training_metrics(tick, {"tick": 1})
            if tick % 20 == 0:
                core.train.get_experiment_best_validation()
            signal.setitimer(signal.ITIMER_REAL, 0.0002)
            if may_raise and tick % 2:
                may_raise = False
                raise TimeoutError

        core.train.report_training_metrics(0, {"tick": 1})
        core.train.report_training_metrics(0, {"loss": 1})
        signal.signal(signal.SIGALRM, on_alarm)
        signal.setitimer(signal.ITIMER_REAL, 0.0002)
        for step in range(1, 50_000):
            try:
                may_raise = True
                core.train.report_training_metrics(step, {"loss": 1})
                may_raise = False
            except TimeoutError:
                core.train.report_training_metrics(step, {"loss": 1})
        signal.signal(signal.SIGALRM, signal.SIG_IGN)
        core.train.report_validation_metrics(1, {"loss": next(ticks)})
        assert core.train.get_experiment_best_validation() == next(ticks) - 1
    """)
    ticks = int(lab.run()["best_metric"])
    assert sorted(set(lab.steps(1))) == list(range(50_000))
    assert len(lab.curve(1, name="tick")) > ticks * 0.9 > 10
