"""Scripts that log through wandb, for the stand-in and for the real library, and what they must come to."""

import csv
import io

import yaml

GRID = {"name": "grid", "metric": "val_loss"}
TWO = {"lr": {"type": "categorical", "vals": [0.25, 0.5]}}

# The real library's own record has these points too.
STEP_RULES = """
    import wandb
    run = wandb.init(project="rules", config={"depth": 3, "optimizer": {"name": "adam"}})
    wandb.define_metric("val/*", step_metric="epoch")
    wandb.define_metric("val/own", summary="max")
    wandb.log({"val/early": 1})
    wandb.log({"a": 1}, commit=False)
    wandb.log({"a": 2, "epoch": 3})
    wandb.log({"a": 3, "c": 7}, step=5)
    wandb.log({"a": 4, "flag": True}, step=5)
    wandb.log({"c": 1})
    wandb.log({"a": 9}, step=2)
    wandb.log({"val/loss": 2, "val/own": 3, "nested": {"x": 1, "y": {"z": 2}}})
    wandb.log({"val/loss": 1.5, "val/own": 2}, commit=False)
    wandb.log({"epoch": 4})
    wandb.log({"a": 5}, step=10, commit=True)
    wandb.log({"a": 6}, step=10)
    wandb.log({})
    assert run.step == 12
    wandb.log({"a": 7, "_step": 99})
    wandb.summary["best"] = 3
    assert wandb.summary["a"] == 7
    wandb.log({"last": 1}, commit=False)
"""
STEP_RULES_POINTS = {
    ("training", "a"): [(1, 2), (5, 4), (10, 5), (12, 7)],
    ("training", "c"): [(5, 1)],
    ("training", "epoch"): [(1, 3), (7, 4)],
    ("training", "flag"): [(5, 1)],
    ("training", "last"): [(13, 1)],
    ("training", "nested.x"): [(6, 1)],
    ("training", "nested.y.z"): [(6, 2)],
    ("validation", "val/early"): [(0, 1)],
    ("validation", "val/loss"): [(3, 2), (4, 1.5)],
    ("validation", "val/own"): [(6, 3), (7, 2)],
    ("summary", "best"): [(12, 3)],
    ("summary", "val/own.max"): [(13, 3)],
}

# It has no parser, and its defaults are never the sweep's values.
SWEPT = """
    import wandb
    wandb.login()
    run = wandb.init(mode="online", config={"lr": 5.0, "epochs": 3, "net": {"width": 1, "act": "relu"}})
    config = wandb.config
    config.update({"lr": 6.0}, allow_val_change=True)
    mark("used", json.dumps({"lr": config.lr, "net": config["net"]}))
    for epoch in range(config.epochs):
        for batch in range(2):
            wandb.log({"train/loss": 10 * epoch + batch})
        print(f"epoch {epoch} val_loss 99")
        wandb.log({"val_loss": config.lr * config.net["width"] / (epoch + 1), "epoch": epoch})
    run.finish()
"""
SWEEP = {
    "program": "train.py",
    "method": "grid",
    "metric": {"name": "val_loss", "goal": "minimize"},
    "parameters": {"lr": {"values": [0.25, 0.5]}, "net": {"parameters": {"width": {"value": 6}}}},
}


def write_sweep(lab, script, **sweep):
    lab.write_plain(script)
    lab.config.write_text(yaml.safe_dump({**SWEEP, "max_restarts": 0, **sweep}))


def points(lab, trial=1):
    """By group and name."""
    curves = {}
    for row in csv.DictReader(io.StringIO(lab.cli("trial", "metrics", trial, "--csv").stdout)):
        if row["group"] != "machine":
            curves.setdefault((row["group"], row["name"]), []).append((int(row["step"]), float(row["value"])))
    return curves


def assert_swept(lab, experiment):
    assert (experiment["state"], experiment["best_metric"]) == ("completed", 0.5)
    used = sorted((yaml.safe_load(line) for line in lab.marks("used")), key=lambda one: one["lr"])
    assert used == [{"lr": lr, "net": {"width": 6, "act": "relu"}} for lr in (0.25, 0.5)]
    for trial in lab.trials():
        lr = trial["hparams"]["lr"]
        assert points(lab, trial["id"]) == {
            ("training", "train/loss"): [(0, 0), (1, 1), (3, 10), (4, 11), (6, 20), (7, 21)],
            ("training", "epoch"): [(2, 0), (5, 1), (8, 2)],
            ("validation", "val_loss"): [(2, lr * 6), (5, lr * 3), (8, lr * 2)],
        }
        options = lab.json("trial", "show", trial["id"])["options"]
        assert (options["lr"], options["epochs"], options["net.width"]) == (lr, 3, 6)


def assert_only_writing_is_refused(lab):
    script = """
        import argparse, wandb
        parser = argparse.ArgumentParser()
        parser.add_argument("--lr", type=float, default=0.1)
        args = parser.parse_args()
        wandb.init(config=args)
        wandb.config.update(args)
        print(wandb.config)
        print("config:", dict(wandb.config), wandb.config.as_dict())
        wandb.log({"val_loss": args.lr})
    """
    lab.write_plain(script, GRID, hyperparameters=TWO)
    experiment = lab.run(status=1)
    assert "lr" in experiment["reason"] and "no way" in experiment["reason"]
    assert experiment["best_metric"] is None
