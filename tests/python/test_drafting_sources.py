"""Drafts around a job, for Optuna and wandb.config, and with an environment."""

import pytest
import yaml
from test_drafting import RATE, drafted, with_options
from thresher.drafting.draft import draft_from_job

SCRIPT = with_options(
    "'-l', '--learning-rate', type=float, default=0.5",
    "'--dropout', type=float, default=0.25",
    "'--epochs', type=int, default=10",
    "'--out-dir'",
    "'--seed', type=int",
    "'--note'",
    "'--config'",
)


def from_job(folder, *words, script=SCRIPT):
    (folder / "train.py").write_text(script)
    return yaml.safe_load(draft_from_job(list(words), folder))


def test_a_jobs_values_are_the_centre_and_the_first_trial(tmp_path):
    words = "torchrun --nproc 2 train.py --learning-rate 1e-2 --epochs=30 --seed 4 --dropout=0.75 --out-dir /data/run"
    config = from_job(tmp_path, *words.split())
    assert config["entrypoint"] == (
        "torchrun --nproc 2 train.py --learning-rate {{learning_rate}} --epochs={{length}} --seed 4"
        " --dropout={{dropout}} --out-dir {{output_dir}}"
    )
    dropout = {"type": "double", "minval": 0.55, "maxval": 0.95}
    assert config["hyperparameters"] == {"learning_rate": RATE, "dropout": dropout}
    assert config["searcher"]["start_points"] == [{"learning_rate": 0.01, "dropout": 0.75}]
    assert config["searcher"]["max_length"] == {"epochs": 30}


@pytest.mark.parametrize("note", ["it's $HOME; `id` #1", "", "a: b", "caf\u00e9\n", "*", "~"])
def test_a_jobs_words_stay_as_they_are(tmp_path, note):
    config = from_job(tmp_path, "python", "-m", "train", "--note", note, "-l", "0.01")
    assert config["entrypoint"] == ["python", "-m", "train", "--note", note, "-l", "{{learning_rate}}"]
    assert config["searcher"]["start_points"] == [{"learning_rate": 0.01, "dropout": 0.25}]


def test_defaults_that_a_file_may_have_changed_are_not_taken_for_the_jobs(tmp_path):
    config = from_job(tmp_path, "python", "train.py", "--config", "big.yaml", "--learn", "0.01")
    assert config["hyperparameters"] == {"learning_rate": RATE}
    assert "max_length" not in config["searcher"]


def test_in_shell_text_only_the_scripts_own_values_are_replaced(tmp_path):
    (tmp_path / "prepare.py").touch()
    text = """python prepare.py --dropout 0.1 && python train.py --note "a -l 3" -l {} | tee 'a b' -l 7"""
    config = from_job(tmp_path, "sh", "-c", text.format("0.01"))
    assert config["entrypoint"] == text.format("{{learning_rate}}")


@pytest.mark.parametrize(
    ("words", "entrypoint", "start"),
    [
        ("./train --lr 0.01 --alpha 0.5", "./train --lr {{lr}} --alpha 0.5", [{"lr": 0.01}]),
        ("Rscript fit.R alpha=0.5 n=3", "Rscript fit.R alpha={{alpha}} n=3", [{"alpha": 0.5}]),
        ("make all", "make all", None),
    ],
)
def test_a_job_in_another_language_is_drafted_from_its_words(tmp_path, words, entrypoint, start):
    config = from_job(tmp_path, *words.split())
    assert (config["entrypoint"], config["searcher"].get("start_points")) == (entrypoint, start)
    assert config["searcher"]["name"] == ("random" if start else "single")


def test_an_optuna_objective_is_the_entrypoint(tmp_path):
    script = """
        import optuna
        EPOCHS = 12
        def score(trial):
            rate = trial.suggest_float("rate", 0, 1)
            for epoch in range(EPOCHS):
                trial.report(rate, epoch)
                if trial.should_prune():
                    raise optuna.TrialPruned
        if __name__ == "__main__":
            optuna.create_study().optimize(score, n_trials=70)
    """
    config = drafted(tmp_path, script)
    assert (config["entrypoint"], config["args_style"]) == ("train:score", "optuna")
    assert (config["searcher"]["max_trials"], config["searcher"]["max_length"]) == (70, {"epochs": 12})
    assert drafted(tmp_path, script.replace("should_prune", "other"))["searcher"]["name"] == "random"
    assert drafted(tmp_path, script.replace("(trial)", "(trial, data)"))["entrypoint"] == "python3 train.py"


@pytest.mark.parametrize(
    ("body", "space"),
    [
        ("wandb.init(config={'lr': 0.01, 'epochs': 5, 'dropout': 0.1}); wandb.config.lr, wandb.config.epochs", RATE),
        ("defaults = dict(lr=0.01); run = wandb.init(config=defaults); c = run.config; c['lr']", RATE),
        ("wandb.init(config={'lr': 0.01}); (lambda given: given.lr)(wandb.config)", RATE),
        ("wandb.init(); wandb.config.lr", {**RATE, "minval": 1e-4}),
        ("own = {'lr': 0.01}; wandb.init(config=own); own['lr']; wandb.config.update(own)", None),
    ],
)
def test_the_keys_that_are_read_from_wandb_config_are_searched(tmp_path, body, space):
    config = drafted(tmp_path, f"import wandb\ndef main(): {body}")
    assert config["hyperparameters"] == (space and {"lr": space})
    assert (config["entrypoint"], config.get("args_style")) == ("python3 train.py", None)


def test_an_environment_is_on_only_where_this_python_lacks_a_listed_package(tmp_path):
    files = {"requirements.txt": "pytest\nnot-installed\nwandb\n", "pyproject.toml": "[tool.ruff]\n"}
    assert "environment" not in drafted(tmp_path, "import pytest, wandb, unlisted", files)
    assert "\n# environment: {requirements: requirements.txt}" in draft_from_job(["make"], tmp_path)
    assert drafted(tmp_path, "import not_installed.part")["environment"] == {"requirements": "requirements.txt"}
