name: Fashion-MNIST demo
description: ASHA over small libtorch networks, on 5,000 training and 1,500 held-out images.
entrypoint: [thresher-train]
data:
  path: data

hyperparameters:
  model: {type: categorical, vals: [mlp, cnn]}
  learning_rate: {type: loguniform, minval: 3e-5, maxval: 3e-2}
  hidden: {type: int, minval: 32, maxval: 192}
  dropout: {type: double, minval: 0, maxval: 0.5}
  global_batch_size: 50

searcher:
  name: adaptive_asha
  metric: accuracy
  smaller_is_better: false
  max_length: {epochs: 18}
  max_trials: 24
  divisor: 3
  max_rungs: 3
  max_concurrent_trials: 6

min_validation_period: {epochs: 1}
scheduling_unit: 20
reproducibility:
  experiment_seed: 1
