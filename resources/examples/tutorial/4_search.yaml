name: Tutorial 4
entrypoint: python3 4_search.py
links: {data: ~/fashion-mnist}
hyperparameters:
  learning_rate: {type: loguniform, minval: 3e-4, maxval: 3e-2}
  width: {type: categorical, vals: [32, 64, 128]}
searcher:
  name: adaptive_asha
  sampler: auto
  metric: accuracy
  smaller_is_better: false
  max_length: {epochs: 8}
  max_trials: 16
