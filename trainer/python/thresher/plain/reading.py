"""What a source of metrics gives, and what the words in a metric's name say."""

from __future__ import annotations

import enum
import functools
import re
from typing import NamedTuple

TRAINING, VALIDATION = "training", "validation"

_VALIDATION_WORDS = frozenset(
    {"val", "valid", "validation", "validating", "validate", "eval", "evaluation", "evaluating", "evaluate"}
    | {"test", "testing", "dev"}
)
_TRAINING_WORDS = frozenset({"train", "training", "trn"})
_EPOCH_NAMES = frozenset({"epoch", "ep", "current_epoch", "epoch_idx"})
# Where several stand together, the first of these is the step.
_STEP_NAMES = (
    *("global_step", "global_steps", "total_timesteps", "num_timesteps", "timesteps", "timestep", "num_updates"),
    *("episode", "step", "steps", "iter", "iteration", "iters", "iterations", "itr", "it", "update", "round", "batch"),
)
_METRIC_WORD = re.compile(
    r"loss|losses|acc|accuracy|ppl|perplexity|f1|au[cp]|auroc|r?mse|mae|mape|err|error|score|rew|reward|return"
    r"|prec|precision|recall|m?iou|m?ap\d*|dice|bleu|rouge\w*|psnr|ssim|r2|top\d*|[wc]er|nll|bp[cd]|m?logloss|elbo"
    r"|ndcg|mrr|hr|fid|acc\d|objective"
)
_SETTING_WORDS = frozenset(
    {"scale", "weight", "weights", "coef", "type", "fn", "threshold", "interval", "freq", "size", "steps", "every"}
    | {"lambda", "factor", "target", "patience", "code"}
)
# A number after one of these says which of several like things a line is about.
PART_WORDS = frozenset(
    {"fold", "class", "task", "dataset", "split", "seed", "run", "rank", "gpu", "stage", "phase", "level", "layer"}
    | {"loader", "dataloader", "client", "worker", "model", "set", "head"}
)


@functools.lru_cache(maxsize=4096)
def simplified(name: str) -> str:
    """The same for `Val Loss`, `val/loss` and `val_loss`."""
    return re.sub(r"[\W_]+", "_", name.lower()).strip("_")


@functools.lru_cache(maxsize=4096)
def phase_of(name: str) -> str:
    """Empty if the name does not say."""
    words = re.sub(r"(?<=val)\d+|(?<=valid)\d+|(?<=test)\d+", "", simplified(name)).split("_")
    if not _VALIDATION_WORDS.isdisjoint(words):
        return VALIDATION
    return "" if _TRAINING_WORDS.isdisjoint(words) else TRAINING


def is_validation(name: str) -> bool:
    return phase_of(name) == VALIDATION


def is_phase_word(word: str) -> bool:
    return word.lower() in _VALIDATION_WORDS or word.lower() in _TRAINING_WORDS


@functools.lru_cache(maxsize=4096)
def is_metric(name: str) -> bool:
    """Whether it is named like a measure of a model's quality."""
    words = simplified(name).split("_")
    return _SETTING_WORDS.isdisjoint(words) and (
        "@" in name or "'s " in name or any(map(_METRIC_WORD.fullmatch, words))
    )


def is_reward(name: str) -> bool:
    return not {"rew", "reward", "return"}.isdisjoint(simplified(name).split("_"))


def without_numbers(path: str) -> str:
    """Times, settings and epochs in a file's name do not make it another place."""
    return re.sub(r"\d([\d._:Te-]*\d)?", "#", path)


def _without_section(name: str) -> str:
    return simplified(name.rpartition("/")[2] if re.match(r"time/(total_|iterations)|train(er|ing)?/", name) else name)


@functools.lru_cache(maxsize=4096)
def is_epoch(name: str) -> bool:
    return _without_section(name) in _EPOCH_NAMES


@functools.lru_cache(maxsize=4096)
def step_rank(name: str) -> int | None:
    """Lower for a name that more surely counts the whole run's steps. None if it counts none."""
    bare = _without_section(name)
    return _STEP_NAMES.index(bare) if bare in _STEP_NAMES else None


def is_counter(name: str) -> bool:
    return is_epoch(name) or step_rank(name) is not None


class Origin(enum.Enum):
    PRINTED = enum.auto()
    LOGGED = enum.auto()
    # A table that does not count steps or epochs, and so may as well hold predictions.
    STRAY = enum.auto()


class Role(enum.Enum):
    VALUE = enum.auto()
    # The two numbers of a meter, as in `Loss 1.5 (1.6)`.
    BATCH = enum.auto()
    AVERAGE = enum.auto()


class Label(NamedTuple):
    """A number's identity: its name, and its place."""

    # With what the words around it add: `test_loss` in `Test set: Average loss`.
    name: str
    # Without that.
    written: str
    origin: Origin
    # The words that tell it from others of that name.
    where: str = ""
    # The rest of its place: the other names on its line, or its file.
    shape: frozenset[str] = frozenset()
    phase: str = ""
    role: Role = Role.VALUE
    # What else a user may call it.
    aliases: frozenset[str] = frozenset()


class Number(NamedTuple):
    label: Label
    value: float
    # As it was printed, which tells how it was rounded.
    digits: str = ""


class Position(NamedTuple):
    """Within one pass over some data, as in `[3/50]`."""

    done: int
    total: int

    @property
    def is_last(self) -> bool:
        return self.done >= self.total


class Reading:
    """Numbers that were written together, with the counters that stood beside them."""

    step: int | None = None
    # The 600 of `Step [100/600]`.
    step_total: int | None = None
    epoch: float | None = None
    position: Position | None = None
    # How much of the whole run is done, from a bar as long as the config's length.
    progress: int | None = None
    # The line is about a pass over validation data.
    is_validating = False
    # A progress bar shows the same values again and again.
    is_redrawn = False
    # Its numbers are averages over the pass so far, as in Keras.
    is_running = False
    # It stood in a table or an event file, which a resumed script may write again from its start.
    may_be_history = False
    # The 2 of a line that is only `Fold 2`.
    fold: int | None = None
    # When the script wrote them, in seconds since 1970, and to which stream or file.
    time = 0.0
    source: object = None

    def __init__(self, text: str = "") -> None:
        self.numbers: list[Number] = []
        self.text = text
        self._step_rank = len(_STEP_NAMES)

    @property
    def is_printed(self) -> bool:
        """A file's source is its path."""
        return not isinstance(self.source, str)

    @property
    def values(self) -> dict[str, float]:
        return {number.label.name: number.value for number in self.numbers}

    def count(self, name: str, value: float, total: int | None = None) -> bool:
        """Takes it if that name is a counter's."""
        rank = step_rank(name)
        if not abs(value) < 2**62:
            return rank is not None or is_epoch(name)
        if is_epoch(name):
            self.epoch = value
        elif rank is None:
            return False
        elif total and name.lower() == "batch":
            self.position = Position(int(value), total)
        elif rank < self._step_rank:
            self.step, self.step_total, self._step_rank = int(value), total, rank
        return True

    def add(self, name: str, value: float, origin: Origin, where: str, place: str, digits: str = "") -> None:
        """For a cell of a table, whose column names it."""
        if not self.count(name, value):
            self.numbers.append(Number(label_of_cell(name, "", origin, where, place), value, digits))


@functools.lru_cache(maxsize=4096)
def label_of_cell(column: str, phase_word: str, origin: Origin, where: str, place: str) -> Label:
    if phase_word == "best":
        return Label(f"best_{column}", f"best_{column}", origin, where, frozenset({place}), phase_of(column))
    name = f"{phase_word}_{column}" if phase_word and not phase_of(column) and column.lower() != "lr" else column
    aliases = aliases_of(name, column.rpartition("/")[2])
    return Label(name, column, origin, where, frozenset({place}), phase_of(name), aliases=aliases)


@functools.lru_cache(maxsize=4096)
def canonical(name: str) -> str:
    """The same for `Validation loss`, `loss/val` and Keras's `validation/epoch_loss`, but not for `test_loss`."""
    words = [word for word in simplified(name).split("_") if word != "epoch"]
    phase = next(filter(is_phase_word, words), "")
    kind = "" if not phase else "test" if phase.startswith("test") else phase_of(phase)
    return "_".join([kind, *(word for word in words if word != phase)])


def aliases_of(name: str, last_word: str) -> frozenset[str]:
    """As `canonical` spells them: `Validation total loss` is also `total_loss`, `loss` and `val_loss`."""
    kind, _, rest = canonical(name).partition("_")
    last = canonical(last_word.rpartition("'s ")[2]).partition("_")[2]
    return frozenset(f"{prefix}_{bare}" for prefix in (kind, "") for bare in (rest, last) if bare)
