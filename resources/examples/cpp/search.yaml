name: Sine fit
# ./run test builds it into build/bin, which is on every trial's PATH.
entrypoint: [thresher-example-sine]

hyperparameters:
  learning_rate: {type: loguniform, minval: 1e-4, maxval: 0.1}
  width: {type: int, minval: 8, maxval: 64}

searcher:
  name: adaptive_asha
  sampler: auto
  metric: loss
  time_metric: epochs
  max_time: 16
  max_trials: 8
