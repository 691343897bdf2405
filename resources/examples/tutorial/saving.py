"""Checkpoints, for steps 3 to 5."""

import thresher
import torch


def save(core: thresher.core.Context, model: torch.nn.Module, optimizer: torch.optim.Optimizer, epoch: int) -> None:
    with core.checkpoint.store_path({"steps_completed": epoch}) as (folder, _):
        torch.save(
            {"model": model.state_dict(), "optimizer": optimizer.state_dict(), "epoch": epoch}, folder / "state.pt"
        )


def restore(core: thresher.core.Context, model: torch.nn.Module, optimizer: torch.optim.Optimizer) -> int:
    """Gives the epochs that are done."""
    if not core.info or not core.info.latest_checkpoint:
        return 0
    with core.checkpoint.restore_path(core.info.latest_checkpoint) as folder:
        state = torch.load(folder / "state.pt", map_location="cpu")
    model.load_state_dict(state["model"])
    optimizer.load_state_dict(state["optimizer"])
    return int(state["epoch"])
