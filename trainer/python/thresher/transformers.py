"""For Hugging Face's Trainer."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import transformers
from transformers import TrainerControl, TrainerState, TrainingArguments

from thresher._guide import Guide
from thresher.core import Context


class DetCallback(transformers.TrainerCallback):
    """Reports the Trainer's logs, stores its checkpoints, and stops it.

    It sets `args.resume_from_checkpoint`, which the script must pass on to `train`.
    """

    def __init__(self, core_context: Context, args: TrainingArguments, user_data: Any = None, **_: Any) -> None:
        self.core_context = core_context
        self.user_data = user_data
        self._guide = Guide(core_context, args.train_batch_size * args.gradient_accumulation_steps * args.world_size)
        self._evaluation: dict[str, Any] = {}
        self._saved_at = 0
        self._set_aside: dict[str, Any] = {}
        if core_context.info and (uuid := core_context.info.latest_checkpoint):
            metadata = core_context.checkpoint.get_metadata(uuid)
            self._saved_at, self._evaluation = metadata["steps_completed"], metadata.get("evaluation", {})
            args.resume_from_checkpoint = str(self._folder(args, self._saved_at))
            if core_context.distributed.local_rank == 0:
                core_context.checkpoint.download(uuid, args.resume_from_checkpoint)
            core_context.distributed.allgather(None)

    def on_train_begin(
        self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **more: Any
    ) -> None:
        loader = more.get("train_dataloader")
        has_length = hasattr(getattr(loader, "dataset", None), "__len__")
        self._per_epoch = (
            -(-len(loader) // args.gradient_accumulation_steps) if loader and has_length else state.max_steps
        )
        if self._evaluation:
            self._guide.complete(state.global_step, self._per_epoch, self._evaluation)

    def on_step_end(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        self._evaluation = {}
        is_leaving = self._guide.must_leave()
        if self._guide.is_due(state.global_step, self._per_epoch):
            control.should_evaluate = True
            self._demand_save(args, control)
        elif is_leaving:
            control.should_training_stop = True
            self._demand_save(args, control)

    def on_epoch_end(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        if self._evaluation:
            # A rung has had this step evaluated. A second time would count against an early stop's patience.
            control.should_evaluate = False

    def on_log(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **more: Any) -> None:
        logs = {name: value for name, value in more["logs"].items() if name != "epoch"}
        is_evaluation = any(name.startswith("eval_") for name in logs)
        if is_evaluation and logs.keys() <= self._evaluation.keys():
            return  # This step has its result already.
        group = (
            "validation" if is_evaluation else "test" if any(name.startswith("test_") for name in logs) else "training"
        )
        self._guide.report(group, state.global_step, state.epoch or 0, logs)
        if is_evaluation:
            self._evaluation = {**self._evaluation, **logs}
        if self.core_context.info and self.core_context.distributed.rank == 0 and state.max_steps:
            self.core_context.train.report_progress(min(1.0, state.global_step / state.max_steps))

    def on_save(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        while self._set_aside:
            setattr(args, *self._set_aside.popitem())
        ranks = self.core_context.distributed
        if self.core_context.info and self._saved_at != state.global_step:
            self._saved_at = state.global_step
            # Each rank writes its own random state there.
            ranks.allgather(None)
            folder = self._folder(args, state.global_step)
            metadata = {"steps_completed": state.global_step, "evaluation": ranks.broadcast(self._evaluation)}
            is_ours = ranks.local_rank == 0 and folder.is_dir()
            self.core_context.checkpoint.upload(
                folder if is_ours else None, {**metadata, "user_data": self.user_data}, shard=True
            )
        if self._evaluation:
            self._guide.complete(state.global_step, self._per_epoch, self._evaluation)
        if self._guide.must_leave():
            control.should_training_stop = True

    def _demand_save(self, args: TrainingArguments, control: TrainerControl) -> None:
        """The trial may resume from this one. Until it is saved, no argument may call it off or cut it down."""
        control.should_save = True
        needed: dict[str, Any] = {"save_only_model": False}
        if args.save_strategy == "best":
            needed["save_strategy"] = type(args.save_strategy)("steps")
        for name, value in needed.items():
            self._set_aside.setdefault(name, getattr(args, name, value))
            setattr(args, name, value)

    @staticmethod
    def _folder(args: TrainingArguments, step: int) -> Path:
        return Path(args.output_dir or ".", f"checkpoint-{step}")


ThresherCallback = DetCallback
