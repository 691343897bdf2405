"""What `init` drafts for each kind of parser. None of their libraries is needed, since scripts are only read."""

import textwrap

import pytest
import yaml
from thresher.drafting.draft import draft
from thresher.drafting.parsers.simple_yaml import read_yaml

RATE = {"type": "loguniform", "minval": 0.001, "maxval": 0.1}


def drafted(folder, script, others=None, name="train.py"):
    """The config, with the guess of a comment as `resume_args`."""
    for path, text in {name: script, **(others or {})}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(textwrap.dedent(text))
    return yaml.safe_load(draft(folder / name, (folder / name).parent).replace("# resume_args", "resume_args"))


def with_options(*options):
    return "import argparse\nparser = argparse.ArgumentParser()\n" + "".join(
        f"parser.add_argument({option})\n" for option in options
    )


def test_only_parsers_that_the_script_uses_are_read(tmp_path):
    others = {
        "lib/options.py": """
            RATE = 1 / 100
            def add_options(parser):
                parser.add_argument("--lr", default=RATE)
            def main():
                parser.add_argument("--dropout", default=0.5)
            if __name__ == "__main__":
                parser.add_argument("--weight-decay", default=0.5)
        """,
        "evaluate.py": with_options("'--model', required=True"),
    }
    script = "from lib.options import add_options\nraise SystemExit\ndef main(): add_options(parser)\nmain()"
    assert drafted(tmp_path, script, others)["hyperparameters"] == {"lr": RATE}


@pytest.mark.parametrize(
    ("options", "flag", "length"),
    [
        (["'--warmup-epochs', default=2", "'--n_epochs', default=30"], "--n_epochs", {"epochs": 30}),
        (["'--max-steps', default=-1", "'--epochs', default=3"], "--epochs", {"epochs": 3}),
        (["'--max_steps', default=600", "'--num_epochs', default=1000"], "--max_steps", {"batches": 600}),
        (["'--max-steps', default=10000000", "'--epochs', default=3"], "--epochs", {"epochs": 3}),
        (["'--max-steps', default=9, help='per episode'", "'--epochs', default=3"], "--epochs", {"epochs": 3}),
        (["'--epochs', type=int", "'--max-iters', default=70"], "--max-iters", {"batches": 70}),
        (["'--n-epochs', default=4", "'--total-timesteps', default=int(1e4)"], "--total-timesteps", {"batches": 10000}),
        (["'--num-boost-round', default=200"], "--num-boost-round", {"batches": 200}),
    ],
)
def test_the_length_has_its_unit(tmp_path, options, flag, length):
    config = drafted(tmp_path, with_options(*options))
    assert config["entrypoint"] == "python3 train.py " + flag + " {{length}}"
    assert config["searcher"]["max_length"] == length


@pytest.mark.parametrize(
    ("option", "method"),
    [
        ("'--epochs', default=3", "single"),
        ("'--seed', dest='lr', default=3", "single"),
        ("'--lr', nargs='+', help='such as lr=0.1'", "random"),
    ],
)
def test_a_draft_is_single_unless_it_varies_something(tmp_path, option, method):
    config = drafted(tmp_path, with_options("'--sizes', nargs='+', required=True, default=[1, 2]", option))
    varies = any(isinstance(one, dict) for one in config["hyperparameters"].values())
    assert (config["searcher"]["name"], varies) == (method, method != "single")


def test_only_what_is_surely_an_output_or_a_rate_is_taken_for_one(tmp_path):
    script = with_options(
        "'--save', default='out/model.pt'",
        "'--model-dir', default='bert', help='Where to load the model from'",
        "'--output', type=int, default=10",
        "'--min-lr', default=1e-5",
        "'--lr', default=0.01",
        "'--save-model', action='store_true'",
    )
    config = drafted(tmp_path, script)
    assert config["entrypoint"] == "python3 train.py --save {{output_dir}}/model.pt"
    assert config["hyperparameters"] == {"lr": RATE, "save_model": True}


def test_positionals_and_a_subcommand_keep_their_order(tmp_path):
    script = """
        parser.add_argument("--seed", type=int)
        commands = parser.add_subparsers()
        one = commands.add_parser("eval")
        one.add_argument("--model", required=True)
        one = commands.add_parser("train")
        one.add_argument("data")
        one.add_argument("out_dir")
    """
    config = drafted(tmp_path, script)
    assert config["entrypoint"] == "python3 train.py --seed {{seed}} train {{data}} {{output_dir}}"
    assert config["hyperparameters"] == {"data": None}


def test_a_rate_that_goes_into_a_list_of_pairs(tmp_path):
    config = drafted(tmp_path, with_options("'--set', nargs='+', help='such as optim.lr=0.1'"))
    assert config["entrypoint"] == "python3 train.py --set optim.lr={{optim.lr}}"
    assert list(config["hyperparameters"]) == ["optim.lr"]


@pytest.mark.parametrize(
    ("head", "program"),
    [
        ("from .model import net", "-m tools.train"),
        ("from tools.model import net", "-m tools.train"),
        ("import sys\nsys.path.insert(0, Path(__file__).parents[1] / 'src')\nimport nets", "tools/train.py"),
        ("DATA = os.path.join(os.path.dirname(os.path.abspath(__file__)), '..', 'data')", "tools/train.py"),
    ],
)
def test_the_context_holds_what_the_script_reaches_for(tmp_path, head, program):
    config = drafted(tmp_path, head, {"tools/model.py": "", "src/nets.py": ""}, "tools/train.py")
    assert (config["context"], config["entrypoint"]) == ("..", "python3 " + program)


def test_hugging_face_is_made_to_evaluate_and_save_each_epoch(tmp_path):
    script = """
        @dataclass
        class DataTrainingArguments:
            train_file: str = field(metadata={"help": "A table"})
            max_length: int = field(default=128)
        HfArgumentParser((DataTrainingArguments, transformers.TrainingArguments))
    """
    config = drafted(tmp_path, script)
    hparams = config["hyperparameters"]
    assert config["entrypoint"].endswith("--output_dir {{output_dir}} --num_train_epochs {{length}} --seed {{seed}}")
    assert config["resume_args"] == "--resume_from_checkpoint {{checkpoint}}"
    assert hparams["learning_rate"] == {"type": "loguniform", "minval": 5e-6, "maxval": 5e-4}
    names = ("train_file", "do_train", "do_eval", "eval_strategy", "save_strategy")
    assert [hparams[name] for name in names] == [None, True, True, "epoch", "epoch"]
    assert (
        "do_train" not in drafted(tmp_path, script.replace(", transformers.TrainingArguments", ","))["hyperparameters"]
    )


NESTED = """
@dataclass
class Optim:
    lr: float = 0.01
@dataclass
class Base:
    num_epochs: int = 5
@dataclass
class Args(Base):
    optim: Optim = field(default_factory=Optim)
"""
CLICK = """
import click
@click.group()
def cli(): ...
@cli.command()
def predict(): ...
@cli.command("fit")
@click.option("--learning-rate", "-l", "lr", default=0.01)
@click.option("--epochs", default=5)
def train(lr, epochs): ...
"""
TYPER = """
import typer
def main(lr: Annotated[float, typer.Option(help="The rate")] = 0.01, epochs: int = typer.Option(5, "--n-epochs")): ...
typer.run(main)
"""
ABSL = 'flags.DEFINE_float("lr", 0.01, "The rate")\nflags.DEFINE_integer("num_epochs", 5, "")'


@pytest.mark.parametrize(
    ("script", "words", "rate"),
    [
        (NESTED + "import tyro\ntyro.cli(Args)", "--num-epochs", "optim.lr"),
        (NESTED + "import simple_parsing\nparser.add_arguments(Args, dest='a')", "--num_epochs", "lr"),
        (NESTED + "import draccus\n@draccus.wrap()\ndef main(given: Args): ...", "--num_epochs", "optim.lr"),
        ("import fire\ndef main(lr=0.01, epochs=5): ...\nfire.Fire(main)", "--epochs", "lr"),
        (CLICK, "fit --epochs", "learning_rate"),
        (TYPER, "--n-epochs", "lr"),
        (ABSL, "--num_epochs", "lr"),
    ],
)
def test_other_parsers(tmp_path, script, words, rate):
    config = drafted(tmp_path, script)
    assert config["entrypoint"] == "python3 train.py " + words + " {{length}}"
    assert (config["hyperparameters"], config["searcher"]["max_length"]) == ({rate: RATE}, {"epochs": 5})


def test_hydra_is_composed_from_its_defaults(tmp_path):
    others = {
        "conf/main.yaml": """
            defaults:
              - _self_
              - model: small  # or large
              - logger: null
              - optional local: default
              - experiment: tuned
            ckpt_path: null
            data: ???
            seed: ${model.seed}
        """,
        "conf/model/small.yaml": "dropout: 0.5",
        "conf/model/large.yaml": "defaults: [base, /optim@optimizer: adam]",
        "conf/model/base.yaml": "_target_: a.B\nseed: 1",
        "conf/logger/csv.yaml": "",
        "conf/optim/adam.yaml": "lr: 1e-2",
        "conf/experiment/tuned.yaml": """\
            # @package _global_
            defaults:
            - override /model: large
            trainer: {max_epochs: 7}
            callbacks:
              saving:
                monitor: "val/acc"
        """,
    }
    script = 'import hydra\n@hydra.main(config_path="../conf", config_name="main.yaml")\ndef main(config): ...'
    config = drafted(tmp_path, script, others, "src/train.py")
    assert config["entrypoint"] == (
        "python3 src/train.py logger=csv "
        "model.seed={{seed}} trainer.max_epochs={{length}} \"hydra.run.dir='{{output_dir}}'\""
    )
    assert (config["context"], config["resume_args"]) == ("..", "\"ckpt_path='{{checkpoint}}'\"")
    assert config["hyperparameters"] == {"data": None, "model.optimizer.lr": RATE}
    assert (config["searcher"]["metric"], config["searcher"]["max_length"]) == ("val/acc", {"epochs": 7})


def test_simple_yaml_agrees_with_a_library():
    text = textwrap.dedent("""
        ---
        a: &first 1_000  # it's a comment
        b: "x # y: z"
        c: [1, [2.5, true], {d: null}]
        url: http://host/a#b
        e:
        - f: ${now:%H}
          g: ~
        -   h
        i:
          j: [1,
            2]
          k:
    """)
    assert read_yaml(text) == yaml.safe_load(text)


@pytest.mark.parametrize(("extra", "command"), [("", "fit "), (", run=False", "")])
def test_lightning_cli(tmp_path, extra, command):
    model = "class Net(L.LightningModule):\n  def __init__(self, width: int, lr=0.01): self.log('val_loss', 1)"
    script = f"from model import Net\nLightningCLI(Net, trainer_defaults={{'max_epochs': 6, 'logger': a()}}{extra})"
    config = drafted(tmp_path, script, {"model.py": model})
    assert config["entrypoint"] == (
        f"python3 train.py {command}"
        "--seed_everything {{seed}} --trainer.max_epochs {{length}} --trainer.default_root_dir {{output_dir}}"
    )
    assert config["hyperparameters"] == {"model.width": None, "model.lr": RATE}
    assert config.get("resume_args") == ("--ckpt_path {{checkpoint}}" if command else None)
    assert (config["searcher"]["metric"], config["searcher"]["max_length"]) == ("val_loss", {"epochs": 6})


def test_globals_with_a_configurator(tmp_path):
    script = """
        out_dir = "out"
        init_from = "scratch"
        learning_rate = 1e-2
        max_iters = lr_decay_iters = 50 * 100
        eval_iters = 20
        eval_interval = 250
        exec(open("configurator.py").read())
        dropout = 0.5
        if init_from == "resume": ...
    """
    config = drafted(tmp_path, script)
    assert config["entrypoint"].endswith("--out_dir={{output_dir}} --max_iters={{length}} --lr_decay_iters={{length}}")
    assert (config["args_style"], config["resume_args"]) == ("equals", "--init_from=resume")
    assert config["hyperparameters"] == {"learning_rate": RATE, "eval_interval": 250}
    assert config["searcher"]["max_length"] == {"batches": 5000}


def test_odd_names_and_defaults_stay_text(tmp_path):
    script = with_options("'--no', required=True", r"'--note', default='a\nsearcher: 1'", "'--ids', default={1, 2}")
    config = drafted(tmp_path, script, name="-a b: #.py")
    assert config["entrypoint"] == "python3 './-a b: #.py'"
    assert (config["hyperparameters"], config["searcher"]["name"]) == ({"no": None}, "single")
