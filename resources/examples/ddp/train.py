"""Fits a sine with PyTorch's DistributedDataParallel, on any number of slots and hosts."""

import thresher
import torch
import torch.distributed as dist
from torch.nn.parallel import DistributedDataParallel

CHECKPOINT_PERIOD = 10


def train_batch(core, model, optimizer, step):
    """The batch follows from the step alone, so a restart goes on exactly where its checkpoint was."""
    ranks, trial = core.distributed, core.info.trial
    generator = torch.Generator().manual_seed(trial.trial_seed + step)
    batch = torch.rand(trial.hparams["global_batch_size"], 1, generator=generator) * 6 - 3
    x = batch[ranks.rank :: ranks.size].to(next(model.parameters()).device)
    loss = (model(x) - x.sin()).square().sum() / len(batch)
    optimizer.zero_grad()
    # DDP takes the mean over ranks, and the parts of the loss add up.
    (loss * ranks.size).backward()
    optimizer.step()
    return sum(ranks.allgather(loss.item()))


@torch.no_grad()
def validate(core, network):
    ranks, points = core.distributed, torch.linspace(-3, 3, 301).unsqueeze(1)
    x = points[ranks.rank :: ranks.size].to(next(network.parameters()).device)
    return sum(ranks.allgather((network(x) - x.sin()).square().sum().item())) / len(points)


def train(core, device):
    info, is_chief = core.info, core.distributed.rank == 0
    torch.manual_seed(info.trial.trial_seed)
    network = torch.nn.Sequential(torch.nn.Linear(1, 32), torch.nn.Tanh(), torch.nn.Linear(32, 1)).to(device)
    optimizer = torch.optim.SGD(network.parameters(), info.trial.hparams["learning_rate"], momentum=0.9)
    step = 0
    if info.latest_checkpoint:
        with core.checkpoint.restore_path(info.latest_checkpoint) as folder:
            state = torch.load(folder / "state.pt", map_location=device)
        network.load_state_dict(state["model"])
        optimizer.load_state_dict(state["optimizer"])
        step = state["step"]
    model = DistributedDataParallel(network)

    def save():
        if is_chief:
            with core.checkpoint.store_path({"steps_completed": step}) as (folder, _):
                state = {"model": network.state_dict(), "optimizer": optimizer.state_dict(), "step": step}
                torch.save(state, folder / "state.pt")

    for operation in core.searcher.operations():
        while step < operation.length:
            if core.preempt.should_preempt():
                save()
                return
            loss = train_batch(core, model, optimizer, step)
            step += 1
            if is_chief:
                core.train.report_training_metrics(step, {"loss": loss})
            if step % CHECKPOINT_PERIOD == 0 and step < operation.length:
                save()
        loss = validate(core, network)
        if is_chief:
            core.train.report_validation_metrics(step, {"loss": loss})
            save()
            operation.report_completed(loss)


def main():
    distributed = thresher.core.DistributedContext.from_torch_distributed()
    device = torch.device("cpu")
    if torch.cuda.is_available():
        device = torch.device("cuda", distributed.local_rank)
        torch.cuda.set_device(device)
    dist.init_process_group("nccl" if device.type == "cuda" else "gloo")
    with thresher.core.init(distributed=distributed) as core:
        train(core, device)
    dist.destroy_process_group()


if __name__ == "__main__":
    main()
