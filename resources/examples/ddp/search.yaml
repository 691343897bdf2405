name: Sine fit with DDP
entrypoint: python3 -m thresher.launch.torch_distributed python3 train.py
resources:
  slots_per_trial: 2

hyperparameters:
  learning_rate: {type: loguniform, minval: 1e-3, maxval: 0.1}
  global_batch_size: 60

searcher:
  name: random
  sampler: auto
  metric: loss
  max_length: {batches: 200}
  max_trials: 2
