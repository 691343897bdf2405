"""Drafts around a job, an Optuna objective and wandb.config run as they are."""

import json

import pytest
from thresher.drafting.draft import draft_from_job

JOB = """
import argparse
parser = argparse.ArgumentParser()
parser.add_argument("--optimizer.lr", type=float, default=0.5)
parser.add_argument("--dropout", type=float, default=0.25)
parser.add_argument("--note")
mark("options", json.dumps(vars(parser.parse_args())))
print("loss=0.5")
"""
FEW = ("--set", "searcher.max_trials=3")


@pytest.mark.parametrize("in_shell", [False, True])
def test_the_first_trial_of_a_search_from_a_job_is_that_job(lab, in_shell):
    lab.write_plain(JOB)
    words = ["python3", "train.py", "--note", "it's $5 * 2", "--optimizer.lr=3e-4"]
    text = r"""python3 train.py --note "it's \$5 * 2" --optimizer.lr 3e-4 | cat"""
    lab.config.write_text(draft_from_job(["sh", "-c", text] if in_shell else words, lab.code))
    lab.run(*FEW, slots=1)
    seen = list(map(json.loads, lab.marks("options", 3)))
    assert seen[0] == {"optimizer.lr": 3e-4, "dropout": 0.25, "note": "it's $5 * 2"}
    assert len({one["optimizer.lr"] for one in seen}) == len({one["dropout"] for one in seen}) == 3


def test_a_draft_searches_an_optuna_objective(lab):
    lab.write_plain("""
        def objective(trial):
            x = trial.suggest_float("x", 0, 1)
            for step in range(4):
                trial.report(x + 3 - step, step)
                trial.should_prune()
            return x
        if __name__ == "__main__":
            optuna.create_study().optimize(objective)
    """)
    assert "adaptive_asha" in lab.json("init", "code/train.py", "--overwrite")["text"]
    lab.run(*FEW, slots=1)
    first = lab.trials()[0]
    assert (first["state"], first["metric"]) == ("completed", first["hparams"]["x"])


def test_a_draft_searches_wandb_config(lab):
    lab.write_plain("""
        import wandb
        wandb.init(config={"lr": 0.01, "epochs": 2})
        mark("rates", wandb.config.lr)
        for epoch in range(wandb.config.epochs):
            wandb.log({"epoch": epoch, "val_loss": wandb.config.lr + 1 - epoch})
    """)
    lab.cli("init", "code/train.py", "--overwrite")
    lab.run(*FEW, slots=1)
    assert list(map(float, lab.marks("rates", 3))) == [trial["hparams"]["lr"] for trial in lab.trials()]
