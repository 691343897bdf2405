"""Fits a line by gradient descent, under any searcher. It also runs on its own: python3 train.py"""

from __future__ import annotations

import json
import random

import thresher


def train_batch(state: dict[str, float], hparams: dict[str, float]) -> float:
    chance = random.Random(state["step"])
    x = chance.uniform(-1, 1)
    error = state["slope"] * x - chance.gauss(3 * x, 0.1)
    state["velocity"] = hparams["momentum"] * state["velocity"] - hparams["learning_rate"] * 2 * error * x
    state["slope"] += state["velocity"]
    state["step"] += 1
    return error * error


def save(context: thresher.core.Context, state: dict[str, float]) -> None:
    with context.checkpoint.store_path({"steps_completed": state["step"]}) as (folder, _):
        (folder / "state.json").write_text(json.dumps(state))


def main(context: thresher.core.Context) -> None:
    info = thresher.get_cluster_info()
    hparams = info.trial.hparams if info else {"learning_rate": 0.1, "momentum": 0.5}
    state: dict[str, float] = {"trial": info.trial.trial_id if info else 0, "step": 0, "slope": 0, "velocity": 0}
    if info and info.latest_checkpoint:
        with context.checkpoint.restore_path(info.latest_checkpoint) as folder:
            saved = json.loads((folder / "state.json").read_text())
        # Another trial's checkpoint is a warm start, which gives only the weights.
        state = saved if saved.get("trial") == state["trial"] else {**state, "slope": saved["slope"]}

    for operation in context.searcher.operations():
        while state["step"] < operation.length:
            loss = train_batch(state, hparams)
            context.train.report_training_metrics(int(state["step"]), {"loss": loss})
            if context.preempt.should_preempt():
                save(context, state)
                return
        loss = abs(state["slope"] - 3)
        context.train.report_validation_metrics(int(state["step"]), {"loss": loss})
        save(context, state)
        operation.report_completed(loss)


if __name__ == "__main__":
    with thresher.core.init() as core_context:
        main(core_context)
