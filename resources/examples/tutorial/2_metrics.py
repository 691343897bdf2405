import fashion
import thresher
import torch

training, held_out = fashion.load("train"), fashion.load("t10k")
model = fashion.make_model(64)
optimizer = torch.optim.Adam(model.parameters(), 0.003)

with thresher.core.init() as core:
    for epoch in range(1, 5):
        core.train.report_training_metrics(epoch, {"loss": fashion.train_epoch(model, optimizer, training)})
        core.train.report_validation_metrics(epoch, {"accuracy": fashion.accuracy(model, held_out)})
