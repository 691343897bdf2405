import fashion
import torch

training, held_out = fashion.load("train"), fashion.load("t10k")
model = fashion.make_model(64)
optimizer = torch.optim.Adam(model.parameters(), 0.003)

for epoch in range(1, 5):
    loss = fashion.train_epoch(model, optimizer, training)
    print(f"epoch {epoch} loss={loss:.4f} accuracy={fashion.accuracy(model, held_out):.4f}")
