"""What a plain script's watchers tell the supervisor: questions, wrong arguments, parsed options and axes."""

import shlex
import textwrap

import pytest

from lab import wait_until

WATCHER = """
from thresher._backend import _dial

def send(type, **fields):
    with _dial(os.environ["THRESHER_SOCKET"]) as peer, peer.makefile() as replies:
        peer.sendall(json.dumps({"type": type, **fields}).encode() + b"\\n")
        if error := json.loads(replies.readline()).get("error"):
            raise RuntimeError(error)

config = json.loads(os.environ["DET_EXPERIMENT_CONFIG"])
metric = config["searcher"]["metric"]
MEAN, ODD = "loss (Mean)", "loss: #it's <b>"

def report(step, metrics, group="validation", **more):
    send("metrics", group=group, step=step, metrics=metrics, **more)

def ask_objective():
    choices = [
        {"name": MEAN, "lines": ["Mean loss 0.6"], "values": [0.6, "NaN"]},
        {"name": ODD, "lines": ["é" * 1000] * 50, "values": list(range(100))},
    ]
    send("question", kind="objective", choices=choices)
"""
MEAN, ODD = "loss (Mean)", "loss: #it's <b>"
GRID = {"x": {"type": "categorical", "vals": [1, 2, 3]}}
ASHA = {"name": "async_halving", "num_rungs": 2, "divisor": 2, "max_length": 4, "max_trials": 4}
SPACE = {"x": {"type": "double", "minval": 0, "maxval": 1}}

# The two candidates disagree about the best trial, and about its best step.
TWO_CURVES = """
mark("runs", info.trial.trial_id)
for step, shape in enumerate([3, 1, 2], 1):
    values = {MEAN: hparams["x"] * shape, ODD: (4 - hparams["x"]) * step}
    report(step, values)
    if metric == "loss":
        ask_objective()
    save(core, step)
    if step == 1:
        gate("go")
"""


def write(lab, script, searcher=None, **config):
    lab.write(WATCHER + textwrap.dedent(script), searcher, **config)


def show(lab):
    return lab.json("experiment", "show", 1)


def stored(lab):
    return [one for one in lab.json("checkpoint", "list", 1) if one["state"] == "stored"]


def answer(lab, choice):
    """With the very command that is shown."""
    lab.cli(*shlex.split(choice["command"])[1:])
    return lab.json("experiment", "wait", 1)


@pytest.mark.parametrize(("choice", "winner", "step"), [(0, 1, 2), (1, 3, 1)])
def test_the_answer_ranks_what_has_run_without_running_it_again(lab, choice, winner, step):
    write(lab, TWO_CURVES, {"name": "grid"}, hyperparameters=GRID)
    master = lab.serve()
    asked = lab.run(status=1, slots=1)
    assert asked["state"] == "paused"
    assert "thresher experiment set 1 'searcher.metric=loss (Mean)'" in asked["reason"]
    lab.open_gate("go")
    assert lab.wait_for_trial("completed")["reason"] is None
    master.terminate()
    master.wait()

    asked = show(lab)
    assert (asked["state"], asked["best_trial"], asked["warnings"]) == ("paused", None, [])
    assert [one["steps"] for one in stored(lab)] == [1, 2, 3]
    mean, odd = choices = asked["question"]["choices"]
    assert (mean["name"], mean["lines"], mean["values"]) == (MEAN, ["Mean loss 0.6"], [0.6, "NaN"])
    assert (odd["lines"], odd["values"]) == (["é" * 150 + "…"] * 5, list(range(80, 100)))
    assert "loss (Mean): 0.6, NaN\n  | Mean loss 0.6\n" in lab.cli("experiment", "show", 1).stdout
    assert "Which is the objective?" in lab.cli("experiment", "resume", 1, status=2).stderr
    assert "none of the choices" in lab.cli("experiment", "set", 1, "metric=los", status=2).stderr
    assert "does not ask for it" in lab.cli("experiment", "set", 1, "result_every=1", status=2).stderr

    ended = answer(lab, choices[choice])
    name = choices[choice]["name"]
    assert (ended["metric_name"], ended["best_trial"], ended["best_metric"]) == (name, winner, 1)
    assert (ended["question"], ended["warnings"]) == (None, [])
    assert lab.marks("runs") == ["1", "2", "3"]
    assert [one["steps"] for one in stored(lab) if one["trial"] == 1] == [step, 3]
    assert lab.json("experiment", "config", 1)["searcher"]["metric"] == name
    assert "does not ask for it" in lab.cli("experiment", "set", 1, f"metric={MEAN}", status=2).stderr


def test_a_run_that_outlasts_the_answer_does_not_ask_again(lab):
    write(lab, TWO_CURVES, hyperparameters={"x": 1})
    asked = lab.run(status=1)
    lab.cli("experiment", "set", 1, f"metric={MEAN}")
    lab.open_gate("go")
    ended = lab.json("experiment", "wait", 1)
    assert (asked["state"], ended["best_metric"]) == ("paused", 1)
    assert [(one["steps"], one["metric"]) for one in stored(lab)] == [(2, 1), (3, 2)]


# It reports under the bare name until a rival turns up at step `meets`, and from then on under the full names.
LATE_RIVAL = """
x = hparams["x"]
own, meets = PLANS[x]
curves = {own: [x * shape for shape in (5, 1, 3, 4, 5)], ODD: [20, 10, 7, 8, 9]}
send("axes", axes=dict.fromkeys([metric, *curves], "epoch"))
send("objective", name=own, has_rivals=meets > 0)
for step in range(1, 6):
    if step == meets:
        for name, curve in curves.items():
            for earlier in range(1, step):
                report(earlier, {name: curve[earlier - 1]})
        ask_objective()
    values = {name: curve[step - 1] for name, curve in curves.items()}
    report(step, values if 0 < meets <= step else {metric: values[own]})
    save(core, step)
    if step == 1 and x == 1:
        mark("up")
        gate("go")
"""


def write_rivals(lab, plans):
    space = {"x": {"type": "categorical", "vals": list(plans)}}
    write(lab, LATE_RIVAL.replace("PLANS", repr(plans)), {"name": "grid"}, hyperparameters=space)


def stored_scores(lab, trial):
    return [(one["steps"], one["metric"]) for one in stored(lab) if one["trial"] == trial]


@pytest.mark.parametrize(("is_live", "meets"), [(False, 0), (True, 0), (True, 4)])
def test_a_trial_that_saw_only_the_chosen_quantity_keeps_its_score(lab, is_live, meets):
    write_rivals(lab, {1: (MEAN, meets), 2: (MEAN, 1)})
    if not is_live:
        lab.open_gate("go")
    lab.run(status=1, slots=1 + is_live)
    lab.marks("up")
    lab.cli("experiment", "set", 1, f"metric={MEAN}")
    lab.open_gate("go")
    ended = lab.json("experiment", "wait", 1)
    assert (ended["best_trial"], ended["best_metric"], ended["warnings"]) == (1, 1, [])
    assert lab.curve(1, "validation", MEAN) == [(1, 5), (2, 1), (3, 3), (4, 4), (5, 5)]
    assert stored_scores(lab, 1) == [(2, 1), (5, 5)]
    assert (lab.json("trial", "show", 1)["counts"], lab.json("trial", "show", 1)["reason"]) == ("epoch", None)


@pytest.mark.parametrize("is_live", [False, True])
def test_a_trial_that_the_answer_leaves_without_a_score_loses_nothing_and_says_why(lab, is_live):
    write_rivals(lab, {1: (MEAN, 0), 2: (MEAN, 1)})
    if not is_live:
        lab.open_gate("go")
    lab.run(status=1, slots=1 + is_live)
    lab.marks("up")
    lab.cli("experiment", "set", 1, f"metric={ODD}")
    lab.open_gate("go")
    assert lab.json("experiment", "wait", 1)["best_trial"] == 2
    assert stored_scores(lab, 1) == [(step, None) for step in (range(1, 6) if is_live else (2, 5))]
    assert "did not report the chosen objective" in lab.json("trial", "show", 1)["reason"]


@pytest.mark.parametrize("is_alone", [False, True])
@pytest.mark.parametrize("meets", [5, 99])
def test_checkpoints_are_held_while_a_run_may_yet_ask(lab, is_alone, meets):
    write_rivals(lab, {1: (MEAN, meets)})
    master = lab.serve("--cpu-slots", 1)
    lab.create()
    wait_until(lambda: stored(lab) and show(lab)["goes_on_alone_on"])
    if is_alone:
        master.terminate()
        master.wait()
    lab.open_gate("go")
    wait_until(lambda: not list(lab.workspace.glob("agent/runs/*/work")))
    lab.wait_for_trial("completed")
    if meets == 5:
        lab.cli("experiment", "set", 1, f"metric={ODD}")
    lab.cli("experiment", "wait", 1)
    assert stored_scores(lab, 1) == ([(3, 7), (5, 9)] if meets == 5 else [(2, 1), (5, 5)])


def test_a_length_is_offered_in_few_digits_and_never_falls_short(lab):
    choices = [{"every": every} for every in (500 / 3, 1 / 3, 0.1, 0.07, 12345678)]
    write(lab, f'send("question", kind="length", results=3, length=4, choices={choices})', ASHA, hyperparameters=SPACE)
    offered = [choice["set"].split("=")[1] for choice in lab.run(status=1, slots=1)["question"]["choices"]]
    assert offered == ["166.667", "0.333334", "0.1", "0.07", "12345678"]


def test_a_search_whose_only_trial_has_ended_waits_and_then_asks_for_the_direction(lab):
    script = """
    for step in range(1, 30):
        report(step, {"q (a)": step, "q (b)": 1})
    send("question", kind="objective", choices=[{"name": "q (a)"}, {"name": "q (b)"}])
    """
    write(lab, script, {"metric": "q"})
    lab.run(status=1)
    lab.wait_for_trial("completed")
    assert show(lab)["state"] == "paused"
    assert answer(lab, show(lab)["question"]["choices"][0])["asks_for_direction"]


def test_under_asha_every_trial_starts_over_with_the_answer(lab):
    script = """
    every = (config.get("metrics") or {}).get("result_every")
    step = restore(core)
    mark("starts", f"{every} {info.trial.trial_id} {step}")
    for operation in core.searcher.operations():
        if not every and operation.length == 4:
            send("question", kind="length", results=16, length=4, lines=["loss 1"], choices=[{"every": 0.25}])
            break
        value = hparams["x"] if every else -hparams["x"]
        report(operation.length if every else 50, {"loss": value})
        save(core, operation.length if every else 50)
        operation.report_completed(value)
    """
    write(lab, script, ASHA, hyperparameters=SPACE, args_style="env", metrics={"source": "none"})
    asked = lab.run(status=1, slots=1)
    assert "16 results for loss where max_length is 4" in asked["reason"]
    lab.wait_for_running(0)
    assert "completed" not in {trial["state"] for trial in lab.trials()}
    assert lab.cli("experiment", "set", 1, "result_every=0", status=2)
    old = {one["uuid"] for one in stored(lab)}

    ended = answer(lab, asked["question"]["choices"][0])
    trials = lab.trials()
    best = min(trials, key=lambda trial: trial["hparams"]["x"])
    assert (ended["best_trial"], ended["best_metric"]) == (best["id"], best["hparams"]["x"])
    assert all(trial["metric"] == trial["hparams"]["x"] for trial in trials)
    assert {f"0.25 {trial['id']} 0" for trial in trials} <= set(lab.marks("starts"))
    x = trials[0]["hparams"]["x"]
    assert {value for _, value in lab.curve(1, "validation")} == {x}
    assert lab.curve(1, "validation", "loss", "--superseded") == [(50, -x)]
    assert [one["metric"] for one in stored(lab) if one["uuid"] in old] == [None] * len(old) != []


def test_a_run_that_is_still_going_at_the_answer_counts_for_nothing(lab):
    script = """
    if metric == "loss":
        report(9, {MEAN: -1})
        save(core, 9)
        ask_objective()
        gate("never")
    assert not info.latest_checkpoint
    for operation in core.searcher.operations():
        report(operation.length, {MEAN: 5})
        operation.report_completed(5)
    """
    write(lab, script, {**ASHA, "max_trials": 1, "num_rungs": 1})
    ended = answer(lab, lab.run(status=1)["question"]["choices"][0])
    assert (ended["best_metric"], lab.curve(1, "validation", MEAN)) == (5, [(4, 5)])


@pytest.mark.parametrize("repeats", [1, 2])
def test_a_search_that_was_canceled_with_a_question_goes_on_only_after_the_answer(lab, repeats):
    script = """
    for operation in core.searcher.operations():
        if metric == "loss" and info.trial.trial_id > 2:
            ask_objective()
            break
        value = hparams["x"] if metric == MEAN else -1
        report(operation.length, {metric: value})
        save(core, operation.length)
        operation.report_completed(value)
    """
    write(lab, script, {**ASHA, "repeats": repeats}, hyperparameters=SPACE)
    lab.run(status=1, slots=1)
    lab.cli("experiment", "cancel", 1)
    wait_until(lambda: show(lab)["state"] == "canceled")
    assert show(lab)["best_trial"] is None
    assert "Which is the objective?" in lab.cli("experiment", "continue", 1, status=2).stderr
    assert lab.json("experiment", "set", 1, f"metric={MEAN}")["state"] == "canceled"
    lab.cli("experiment", "continue", 1)
    best = lab.json("experiment", "wait", 1)["best_metric"]
    trials = lab.trials()
    assert [trial["metric"] for trial in trials] == [trial["hparams"]["x"] for trial in trials]
    assert (len(trials), best) == (4 * repeats, min(trial["metric"] for trial in trials))


def test_a_question_for_the_first_trial_is_dropped_once_one_has_completed(lab):
    script = """
    report(1, {"loss": hparams["x"]})
    if info.trial.trial_id > 1:
        send("question", kind="length", results=1, length=4, only_first=True, choices=[{"every": 4}])
    """
    write(lab, script, ASHA, hyperparameters=SPACE)
    assert lab.run(slots=1)["trial_counts"]["completed"] == 4


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({"kind": "differs", "drawn": "false", "parsed": "True"}, "has x = True, but false was drawn"),
        ({"kind": "unknown", "hint": "xs"}, "has no option x"),
        ({"kind": "no_way"}, "x is searched, but has no way into the script"),
    ],
)
def test_a_wrong_argument_fails_the_search_at_once(lab, fault, words):
    script = f"""
    mark("runs")
    report(1, {{"loss": 1}})
    for rank in range(2):
        send("wrong_argument", name="x", **{fault})
    sys.exit(2)
    """
    write(lab, script, {"name": "grid"}, hyperparameters=GRID, max_restarts=5)
    ended = lab.run(status=1, slots=1)
    trial = lab.json("trial", "show", 1)
    assert (ended["state"], ended["best_trial"], trial["state"]) == ("failed", None, "failed")
    assert words in ended["reason"] == trial["reason"]
    assert len(lab.marks("runs")) == 1
    assert words in lab.cli("run", lab.config, "--test", status=1).stdout


def test_a_trial_that_had_a_wrong_argument_is_retried_from_nothing(lab):
    script = """
    assert not info.latest_checkpoint
    is_fixed = (SIGNALS / "fixed").exists()
    report(1 if is_fixed else 0, {"loss": 5 if is_fixed else 1})
    save(core, 1)
    if not is_fixed:
        send("wrong_argument", kind="no_way", name="x")
        gate("never")
    """
    write(lab, script, preemption_timeout=1)
    lab.run(status=1)
    lab.open_gate("fixed")
    lab.cli("experiment", "continue", 1, "--retry-failed")
    assert lab.json("experiment", "wait", 1)["best_metric"] == 5
    assert lab.curve(1, "validation") == [(1, 5)]


def test_a_question_ends_a_test(lab):
    write(lab, "ask_objective()\nwhile not core.preempt.should_preempt():\n    time.sleep(0.005)")
    assert "Several quantities fit loss" in lab.cli("run", lab.config, "--test", "--local", status=1).stdout


def test_a_projects_own_modules_do_not_shadow_the_launchers(lab):
    lab.write("", entrypoint="tuned:run")
    (lab.code / "tuned.py").write_text("def run(job):\n    return 3.0\n")
    (lab.code / "logging.py").write_text("raise SystemExit('This is not the logging of Python')")
    assert lab.run()["state"] == "completed"


@pytest.mark.parametrize(
    ("sent", "state"), [("ask_objective()", "paused"), ('send("wrong_argument", kind="no_way", name="x")', "failed")]
)
def test_an_agent_that_is_alone_starts_nothing_more(lab, sent, state):
    script = f"""
    mark("runs", info.trial.trial_id)
    gate("go")
    for step in (1, 2, 3):
        report(step, {{MEAN: step}})
        {sent}
        save(core, step)
    """
    write(lab, script, {"name": "grid"}, hyperparameters=GRID)
    master = lab.serve("--cpu-slots", 1)
    lab.create()
    lab.marks("runs")
    wait_until(lambda: show(lab)["goes_on_alone_on"])
    master.terminate()
    master.wait()
    lab.open_gate("go")
    wait_until(lambda: not list(lab.workspace.glob("agent/runs/*/work")))
    assert lab.json("experiment", "wait", 1, status=1)["state"] == state
    lab.wait_for_running(0)
    assert show(lab)["offline_runs"] == 0
    if state == "paused":
        assert [one["steps"] for one in stored(lab) if one["trial"] == 1] == [1, 2, 3]


def test_a_test_waits_for_the_objective_itself(lab):
    script = """
    assert json.load(open(os.environ["THRESHER_INFO"]))["is_test"]
    report(1, {"accuracy": 1})
    for _ in range(100):
        report(1, {"accuracy": 1})
        assert not core.preempt.should_preempt()
        time.sleep(0.005)
    report(2, {"loss": 0.5})
    """
    write(lab, script)
    checks = {one["name"]: one["status"] for one in lab.json("run", lab.config, "--test", "--local")["checks"]}
    assert checks["objective"] == "ok"


def test_parsed_options_merge_and_hide_their_secrets(lab):
    script = """
    send("options", options={"lr": 0.1, "hub": {"token": "hf_abcdefgh", "push": False}, "name": {"a": 1}})
    send("options", options={"lr": None, "hub": {"id": "me"}, "name": "plain"})
    try:
        send("options", options={"long": "x" * 70_000})
    except RuntimeError as error:
        mark("refused", error)
    """
    write(lab, script)
    lab.run()
    hub = {"token": "SECRET_REMOVED", "push": False, "id": "me"}
    assert lab.json("trial", "show", 1)["options"] == {"lr": None, "hub": hub, "name": "plain"}
    assert '"push":false' in lab.cli("trial", "show", 1).stdout
    assert "64 KiB" in lab.marks("refused")[0]


def test_an_option_is_secret_by_its_name_however_it_is_written(lab):
    hidden = {
        "openai_key": "sk-fake",
        "vendorKey": "fake0123456789abcdef",
        "slack_webhook": "https://example.invalid/T0/B0/fake",
        "auth": "me:fake",
        "github_token": "abc1234",
        "backend_token": "fake",
        "password": 1234,
    }
    shown = {
        "eos_token": "<|endoftext|>",
        "unk_token": "unknown_word",
        "max_tokens": 3,
        "use_auth_token": True,
        "hub_token": None,
        "sort_key": "validation_loss",
        "author": "Somebody Else",
    }
    nested = {"api_keys": ["fake-list", "x"], "secrets": {"db": "fake"}}
    write(lab, f'send("options", options={hidden | shown | nested})')
    lab.run()
    mask = "SECRET_REMOVED"
    masked = {**dict.fromkeys(hidden, mask), "api_keys": [mask, mask], "secrets": {"db": mask}}
    assert lab.json("trial", "show", 1)["options"] == masked | shown


def test_steps_and_epochs_are_never_mixed(lab):
    script = """
    send("axes", axes={"loss": "epoch", "lr": "count"})
    for epoch in (1, 2):
        report(epoch, {"loss": 1 / epoch})
        report(epoch * 500, {"batch_loss": 1}, "training")
        report(epoch * 7, {"lr": 1}, "training")
    """
    write(lab, script)
    lab.run()
    trial = lab.json("trial", "show", 1)
    assert (trial["steps"], trial["counts"]) == (2, "epoch")
    assert lab.cli("trial", "list", 1).stdout.split()[2] == "EPOCH"
    counts = {point["name"]: point["counts"] for point in lab.json("trial", "metrics", 1)}
    assert counts == {"loss": "epoch", "batch_loss": "step", "lr": "count"}
    assert lab.cli("trial", "metrics", 1, "--csv").stdout.endswith("validation,loss,2,0.5,epoch\n")


@pytest.mark.parametrize("is_stored", [False, True])
def test_a_point_takes_the_place_of_the_one_before(lab, is_stored):
    script = """
    report(1, {"loss": 5})
    report(2, {"loss": 1})
    save(core, 2)
    gate("go")
    report(2, {"loss": 2}, replaces=True)
    report(2, {"loss": 7}, replaces=True)
    report(3, {"loss": 6}, replaces=True)
    """
    write(lab, script)
    lab.create("--local")
    if is_stored:
        wait_until(lambda: len(lab.curve(1, "validation")) == 2)
    lab.open_gate("go")
    assert lab.json("experiment", "wait", 1)["best_metric"] == 5
    assert lab.curve(1, "validation") == [(1, 5), (2, 7), (3, 6)]
    assert [one["metric"] for one in stored(lab)] == [7]


def test_many_requests_may_be_written_before_any_reply_is_read(lab):
    script = """
    count = 100_000
    with _dial(os.environ["THRESHER_SOCKET"]) as peer, peer.makefile("rb") as replies:
        line = '{"type":"metrics","group":"training","step":%d,"metrics":{"loss":1}}\\n'
        peer.sendall("".join(line % step for step in range(count)).encode())
        assert all(replies.readline() == b"{}\\n" for _ in range(count))
    """
    write(lab, script)
    lab.run()
    assert lab.steps(1) == list(range(100_000))
