import fashion
import saving
import thresher
import torch

training, held_out = fashion.load("train"), fashion.load("t10k")

with thresher.core.init() as core:
    hparams = core.info.trial.hparams if core.info else {"width": 64, "learning_rate": 0.003}
    model = fashion.make_model(hparams["width"])
    optimizer = torch.optim.Adam(model.parameters(), hparams["learning_rate"])
    epoch = saving.restore(core, model, optimizer)
    for operation in core.searcher.operations():
        while epoch < operation.length:
            epoch += 1
            core.train.report_training_metrics(epoch, {"loss": fashion.train_epoch(model, optimizer, training)})
            core.train.report_validation_metrics(epoch, {"accuracy": fashion.accuracy(model, held_out)})
            saving.save(core, model, optimizer, epoch)
            if core.preempt.should_preempt():
                raise SystemExit(0)
        operation.report_completed(fashion.accuracy(model, held_out))
