name: Sine fit
# ./run test builds it into build/bin, which is on every trial's PATH.
entrypoint: [thresher-example-sine]

hyperparameters:
  learning_rate: {type: log, base: 10, minval: -4, maxval: -1}
  width: {type: int, minval: 8, maxval: 64}

searcher:
  name: adaptive_asha
  sampler: auto
  metric: loss
  time_metric: epochs
  max_time: 16
  max_trials: 8
