name: Line fit
entrypoint: python3 train.py

hyperparameters:
  learning_rate: {type: loguniform, minval: 1e-4, maxval: 1}
  momentum: {type: double, minval: 0, maxval: 0.95}

searcher:
  name: adaptive_asha
  sampler: auto
  metric: loss
  max_length: {batches: 270}
  max_trials: 27
  divisor: 3
  max_rungs: 3
