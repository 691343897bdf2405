name: Fashion-MNIST demo
description: ASHA over small networks that need no libtorch, on 5,000 training and 1,500 held-out images.
entrypoint: [thresher-demo]

hyperparameters:
  learning_rate: {type: loguniform, minval: 3e-4, maxval: 0.3}
  momentum: {type: double, minval: 0, maxval: 0.95}
  hidden: {type: int, minval: 16, maxval: 128}

searcher:
  name: adaptive_asha
  metric: accuracy
  smaller_is_better: false
  max_length: {epochs: 18}
  max_trials: 24
  divisor: 3
  max_rungs: 3
  max_concurrent_trials: 6

reproducibility:
  experiment_seed: 1
