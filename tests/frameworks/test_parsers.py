"""Hyperparameters reach each library's parser as they were drawn, or the search stops."""

import pytest
from script_runs import assert_arrives, run_script

DATACLASS = """
import dataclasses, typing
@dataclasses.dataclass
class Settings:
    batch_size: int = 1
    rate: float = 1.0
    augment: bool = True
    amp: bool = False
    schedule: typing.Optional[str] = "cosine"
    sizes: typing.List[int] = dataclasses.field(default_factory=list)
    untouched: int = 7
"""
SCRIPTS = {
    "transformers": DATACLASS
    + "from transformers import HfArgumentParser\n"
    + "show(vars(HfArgumentParser(Settings).parse_args_into_dataclasses()[0]))",
    "tyro": DATACLASS + "import tyro\nshow(vars(tyro.cli(Settings)))",
    "tyro on argparse": DATACLASS
    + "os.environ['PYTHON_TYRO_BACKEND'] = 'argparse'\nimport tyro\nshow(vars(tyro.cli(Settings)))",
    "simple_parsing": DATACLASS + "import simple_parsing\nshow(vars(simple_parsing.parse(Settings)))",
    "jsonargparse": DATACLASS + "import jsonargparse\nshow(vars(jsonargparse.auto_cli(Settings)))",
    "click": """
        import click
        @click.command()
        @click.option("--batch-size", default=1)
        @click.option("--rate", default=1.0)
        @click.option("--augment/--plain", default=True)
        @click.option("--amp", is_flag=True)
        @click.option("--schedule", default="cosine")
        @click.option("--size", "sizes", type=int, multiple=True)
        @click.option("--untouched", default=7)
        def main(**values):
            show(values)
        main()
    """,
    "typer": """
        import typer, typing
        def main(batch_size: int = 1, rate: float = 1, augment: bool = True, amp: bool = False,
                 schedule: typing.Optional[str] = "cosine", sizes: typing.List[int] = [], untouched: int = 7):
            show(locals())
        typer.run(main)
    """,
    "absl": """
        from absl import app, flags
        flags.DEFINE_integer("batch_size", 1, "")
        flags.DEFINE_float("rate", 1, "")
        flags.DEFINE_bool("augment", True, "")
        flags.DEFINE_bool("amp", False, "")
        flags.DEFINE_string("schedule", "cosine", "")
        flags.DEFINE_multi_integer("sizes", [], "")
        flags.DEFINE_integer("untouched", 7, "")
        app.run(lambda rest: show(flags.FLAGS.flag_values_dict()))
    """,
    "fire": """
        import fire
        def main(batch_size=1, rate=1.0, augment=True, amp=False, schedule="cosine", sizes=(), untouched=7):
            show(locals())
        fire.Fire(main)
    """,
}
DRAWN = {"batch_size": 32.0, "rate": -1e-5, "augment": False, "amp": "yes", "schedule": None, "sizes": [3, 4]}
WANTED = DRAWN | {"batch_size": 32, "amp": True}


@pytest.mark.parametrize("library", SCRIPTS)
def test_every_kind_of_value_arrives(tmp_path, library):
    run = run_script(tmp_path, SCRIPTS[library], DRAWN)
    assert_arrives(run, WANTED)
    recorded = {name.rpartition(".")[2]: value for name, value in run.recorded[-1].items()}
    # That version of tyro fills in its defaults after argparse.
    assert library == "tyro on argparse" or recorded.items() >= (WANTED | {"untouched": 7}).items()


@pytest.mark.parametrize("library", SCRIPTS)
def test_false_arrives_with_nothing_beside_it(tmp_path, library):
    assert_arrives(run_script(tmp_path, SCRIPTS[library], {"augment": False}), {"augment": False})


@pytest.mark.parametrize("library", [one for one in SCRIPTS if one != "fire"])
def test_an_unknown_option_stops_the_search(tmp_path, library):
    run = run_script(tmp_path, SCRIPTS[library], {"batchsize": 2})
    assert (run.wrong, run.got) == (("unknown", "batchsize"), None)
    assert run.complaint["hint"] in ("--batch-size", "--batch_size")


@pytest.mark.parametrize("library", [one for one in SCRIPTS if one not in ("fire", "tyro on argparse")])
def test_a_refused_value_stops_the_search(tmp_path, library):
    assert run_script(tmp_path, SCRIPTS[library], {"batch_size": 2.5}).wrong == ("differs", "batch_size")


def test_what_a_callback_of_click_makes_of_a_value_is_no_difference(tmp_path):
    script = """
        import click
        @click.command()
        @click.option("--drop", type=float, callback=lambda context, option, value: value / 100)
        @click.option("--keep", type=lambda text: float(text) / 100)
        def main(**values):
            show(values)
        main()
    """
    assert_arrives(run_script(tmp_path, script, {"drop": 50, "keep": 25}), {"drop": 0.5, "keep": 0.25})
    assert run_script(tmp_path, script, {"drop": 50}, "python3 train.py {{args}} --drop 1").wrong == ("differs", "drop")


def test_click_with_a_group(tmp_path):
    script = """
        import click
        @click.group()
        @click.option("--random-seed", default=0)
        def main(random_seed):
            pass
        @main.command()
        @click.option("--ema/--no-ema", default=True)
        @click.argument("data")
        @click.pass_context
        def fit(context, **values):
            show(values | context.parent.params)
        main()
    """
    hparams = {"random_seed": 3, "ema": False, "data": "d"}
    assert_arrives(run_script(tmp_path, script, hparams, "python3 train.py fit"), hparams)
    assert_arrives(run_script(tmp_path, script, {"ema": False}, "python3 train.py fit d"), {"ema": False})


def test_tyro_with_groups_and_subcommands(tmp_path):
    script = """
@dataclasses.dataclass
class Other:
    pass
def main(net: Settings, head: Settings | Other, random_seed: int = 0):
    show({"net": net.augment, "head": head.batch_size, "seed": random_seed})
import tyro
tyro.cli(main)"""
    hparams = {"net": {"augment": False}, "head": {"batch_size": 4}, "random_seed": 3}
    run = run_script(tmp_path, DATACLASS + script, hparams, "python3 train.py head:settings")
    assert_arrives(run, {"net": False, "head": 4, "seed": 3})


def test_lightning_cli(tmp_path):
    script = """
        import lightning.pytorch.cli
        class Model(lightning.LightningModule):
            def __init__(self, sizes: list[int] = [], bias: bool = True, norm: str | None = "batch"):
                super().__init__()
                self.given = {"sizes": sizes, "bias": bias, "norm": norm}
        class Trainer(lightning.Trainer):
            def fit(self, model):
                show(model.given | {"share": self.limit_val_batches, "epochs": self.max_epochs})
        lightning.pytorch.cli.LightningCLI(trainer_class=Trainer)
    """
    model = {"sizes": [1, 2], "bias": False, "norm": None}
    hparams = {"model": model, "trainer": {"limit_val_batches": 1.0, "max_epochs": 4.0}}
    run = run_script(tmp_path, script, hparams, "python3 train.py fit --model Model")
    assert_arrives(run, model | {"share": 1.0, "epochs": 4})
    assert run.recorded[-1]["fit.model.init_args.bias"] is False


HYDRA = """
    import hydra, omegaconf
    @hydra.main(version_base=None, config_path=".", config_name="conf")
    def main(config):
        show(omegaconf.OmegaConf.to_container(config, resolve=True))
    main()
"""


def test_hydra(tmp_path):
    (tmp_path / "conf.yaml").write_text(
        "{defaults: [net: small, _self_], steps: 1, clip: 0.5, amp: true, out: '${steps}'}"
    )
    (tmp_path / "net").mkdir()
    for name in ("small", "large"):
        (tmp_path / f"net/{name}.yaml").write_text(f"name: {name}")
    run = run_script(
        tmp_path, HYDRA, {"net": "large", "steps": 1e4, "clip": 5.0, "amp": "no", "+new": None}, style="hydra"
    )
    assert_arrives(run, {"net": {"name": "large"}, "steps": 10000, "clip": 5.0, "amp": False, "new": None})
    assert run.recorded == [
        {"net.name": "large", "steps": 10000, "clip": 5, "amp": False, "out": "${steps}", "new": None}
    ]
    run = run_script(tmp_path, HYDRA, {"step": 1}, style="hydra")
    assert (run.wrong, run.complaint["hint"]) == (("unknown", "step"), "steps")
    assert run_script(tmp_path, HYDRA, {"net": "huge"}, style="hydra").wrong == ("differs", "net")
    assert run_script(tmp_path, HYDRA, {"x": 1}, "python3 train.py steps={{x}} steps=2", None).wrong == ("differs", "x")


@pytest.mark.parametrize(
    "launcher",
    ["python3 -m torch.distributed.run --nproc-per-node 2 --master-addr 127.0.0.1", "accelerate launch --cpu"],
)
def test_the_workers_of_a_launcher_are_observed(tmp_path, launcher):
    script = """
        import argparse
        parser = argparse.ArgumentParser()
        parser.add_argument("--max-restarts", type=int)
        parser.add_argument("--no-debug", dest="debug", action="store_false")
        show(vars(parser.parse_args()))
    """
    hparams = {"max_restarts": 3, "debug": False}
    run = run_script(tmp_path, script, hparams, f"{launcher} train.py")
    assert (run.complaint, run.shown, run.recorded) == (None, [hparams] * (1 + ("torch" in launcher)), [hparams])
