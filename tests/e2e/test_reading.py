"""From what a plain script prints and logs to a winner, or to a question."""

import textwrap

import pytest

from lab import wait_until

X = {"x": {"type": "categorical", "vals": [1, 2]}}
POINTS = {"max_trials": 2, "max_concurrent_trials": 1, "start_points": [{"x": 1}, {"x": 2}]}
ASHA = {"name": "async_halving", "num_rungs": 2, "divisor": 2, "max_length": {"epochs": 4}, **POINTS}


def write(lab, script, searcher, entrypoint="python3 train.py {{x}} {{length}}", **config):
    script = "x = int(sys.argv[1])\n" + textwrap.dedent(script)
    lab.write_plain(script, {"metric": "val_loss", **searcher}, entrypoint=entrypoint, hyperparameters=X, **config)


def answer(lab, assignment):
    lab.cli("experiment", "set", 1, assignment)
    return lab.json("experiment", "wait", 1)


def test_a_lucky_batch_does_not_win(lab):
    script = """
        batches = [[100, 20, 10, 10], [70, 80, 90, 80]][x - 1]
        for epoch in range(int(sys.argv[2])):
            print(f"Train: {epoch} [9/9]  Loss: 1.0 (1.0)")
            for done, top1 in enumerate(batches):
                print(f"Test: [{done}/3]  Acc@1: {top1:.1f} ({sum(batches[: done + 1]) / (done + 1):.1f})")
        mark("ended")
    """
    write(lab, script, {**ASHA, "metric": "acc@1"})
    experiment = lab.run()
    assert (experiment["best_trial"], experiment["best_metric"]) == (2, 80)
    assert (lab.curve(1, "validation", "acc@1"), len(lab.marks("ended"))) == ([(epoch, 35) for epoch in range(4)], 2)


@pytest.mark.parametrize("searcher", [ASHA, {"name": "random", "max_length": 4, **POINTS}], ids=["asha", "random"])
def test_two_quantities_of_one_name_stop_the_search_until_one_is_chosen(lab, searcher):
    script = """
        mark("runs", x)
        for epoch in range(1, 5):
            print(f"Epoch {epoch} val_loss: {x / epoch}")
            print(f"Epoch {epoch} EMA val_loss: {(3 - x) * 12 / epoch}")
    """
    write(lab, script, searcher)
    experiment = lab.run(status=None)
    assert (experiment["state"], experiment["best_trial"], lab.marks("runs")) == ("paused", None, ["1"])
    lines = {choice["name"]: choice["lines"][0] for choice in experiment["question"]["choices"]}
    assert lines == {"val_loss (epoch)": "Epoch 1 val_loss: 1.0", "val_loss (EMA)": "Epoch 1 EMA val_loss: 24.0"}
    experiment = answer(lab, "searcher.metric=val_loss (EMA)")
    assert (experiment["best_trial"], experiment["best_metric"]) == (2, 3)
    assert lab.curve(1, "validation", "val_loss (EMA)") == [(epoch, 24 / epoch) for epoch in range(1, 5)]
    assert lab.marks("runs") == (["1", "1", "2"] if searcher is ASHA else ["1", "2"])


def test_a_count_that_is_not_the_length_ends_no_script_and_is_asked_about(lab):
    script = """
        for line in range(1, 2 * int(sys.argv[2]) + 1):
            print(f"val_loss: {x * 8 / line}")
        mark("ended", x)
    """
    write(lab, script, ASHA)
    experiment = lab.run(status=None)
    assert (experiment["state"], lab.marks("ended")) == ("paused", ["1"])
    assert "result_every=0.5" in experiment["reason"]
    assert answer(lab, "metrics.result_every=0.5")["best_metric"] == 1
    assert lab.trials()[1]["decision"]["value"] == 4


@pytest.mark.parametrize("length", ["", "{{length}}"])
def test_a_script_that_stops_early_has_done_its_length(lab, length):
    script = """
        for epoch in range(1, 5 if x == 1 else 3):
            print(f"epoch {epoch} val_loss: {8 / epoch / x**2}")
    """
    write(lab, script, ASHA, "python3 train.py {{x}} " + length)
    experiment = lab.run()
    assert (experiment["best_trial"], lab.curve(2, "validation", "val_loss")) == (2, [(1, 2), (2, 1)])


def test_old_rows_and_settings_are_no_results_and_a_projects_files_shadow_nothing(lab):
    script = """
        print("batch_size: 32\\nepoch: 9")
        with open("anything.csv", "a") as table:
            table.write("1,train,0.1\\n1,val,0.9\\n2,val,0.8\\n")
    """
    write(lab, script, {"name": "single", "max_length": 2})
    (lab.code / "anything.csv").write_text("epoch,phase,loss\n1,val,0.01\n")
    for name in ("signal", "select", "csv", "dataclasses"):
        (lab.code / f"{name}.py").write_text("raise SystemExit('shadowed')")
    lab.run()
    rows = [row.split(",") for row in lab.cli("trial", "metrics", 1, "--csv").stdout.splitlines()]
    points = [[row[rows[0].index(column)] for column in ("name", "step", "value", "counts")] for row in rows[1:]]
    assert sorted(points) == [
        ["train_loss", "1", "0.1", "epoch"],
        ["val_loss", "1", "0.9", "epoch"],
        ["val_loss", "2", "0.8", "epoch"],
    ]


def test_folds_are_asked_about_once_their_mean_is_among_the_choices(lab):
    script = """
        for fold in range(5):
            for epoch in range(1, 5):
                print(f"Epoch {epoch} val_loss: {(fold + 1) * 4 / epoch / x}")
                fold != 1 or gate("go")
    """
    write(lab, script, ASHA)
    lab.create()
    wait_until(lambda: lab.curve(1, "validation", "val_loss (epoch, stage 2)"))
    lab.open_gate("go")
    first = lab.json("experiment", "wait", 1, status=None)["question"]["choices"][0]
    assert (first["name"], first["values"]) == ("val_loss (epoch, mean of stages)", [3])
    assert answer(lab, "searcher.metric=" + first["name"])["best_metric"] == 1.5


def test_half_a_number_from_a_script_that_was_cut_off_is_no_result(lab):
    script = """
        print("Epoch 1 val_loss 0.9\\nEpoch 2 val_loss 0", end="")
        open("log.csv", "w").write("epoch,acc\\n1,0.9\\n2,0.")
        sys.exit(3)
    """
    write(lab, script, {"name": "single", "max_length": 2})
    lab.run(status=1)
    assert (lab.curve(1, "validation", "val_loss"), lab.curve(1, "training", "acc")) == ([(1, 0.9)], [(1, 0.9)])


def test_a_file_for_each_epoch_is_one_curve(lab):
    script = """
        for epoch in range(8, 12):
            json.dump({"epoch": epoch, "val_loss": epoch}, open(f"result_{epoch}.json", "w"))
            os.utime(f"result_{epoch}.json", (epoch, epoch))
    """
    write(lab, script, {"name": "single", "max_length": 2})
    lab.run()
    assert lab.curve(1, "validation", "val_loss") == [(epoch, epoch) for epoch in range(8, 12)]
