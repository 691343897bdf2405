import fashion
import saving
import thresher
import torch

ranks = thresher.core.DistributedContext.from_torch_distributed()
device = torch.device("cuda", ranks.local_rank) if torch.cuda.is_available() else torch.device("cpu")
torch.distributed.init_process_group("nccl" if device.type == "cuda" else "gloo")

images, labels = (part.to(device) for part in fashion.load("train"))
test_images, test_labels = (part.to(device) for part in fashion.load("t10k"))
# The same number for each rank, or they would wait for each other's last batch.
share = torch.arange(len(labels) // ranks.size) * ranks.size + ranks.rank
model = fashion.make_model(64).to(device)
optimizer = torch.optim.Adam(model.parameters(), 0.003)

with thresher.core.init(distributed=ranks) as core:
    done = saving.restore(core, model, optimizer)
    replicated = torch.nn.parallel.DistributedDataParallel(model)
    for epoch in range(done + 1, 5):
        losses = ranks.gather(fashion.train_epoch(replicated, optimizer, (images[share], labels[share])))
        if losses:  # Only the chief has them.
            core.train.report_training_metrics(epoch, {"loss": sum(losses) / len(losses)})
            core.train.report_validation_metrics(
                epoch, {"accuracy": fashion.accuracy(model, (test_images, test_labels))}
            )
            saving.save(core, model, optimizer, epoch)
        if core.preempt.should_preempt():
            break
torch.distributed.destroy_process_group()
