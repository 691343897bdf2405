name: resnet-sweep
project: vision
entrypoint: python3 train.py --seed {{seed}} --out {{output_dir}} --epochs {{length}}
args_style: argparse
checkpoint_pattern: '{{output_dir}}/*.pt'
resume_args: --resume {{checkpoint}}
max_restarts: 1
reproducibility: {experiment_seed: 3}

hyperparameters:
  lr: {type: loguniform, minval: 1e-4, maxval: 1e-1}
  batch_size: {type: categorical, vals: [64, 128, 512]}
  optimizer: {type: categorical, vals: [adamw, sgd]}
  dropout: {type: double, minval: 0.0, maxval: 0.5}
  width: {type: int, minval: 1, maxval: 8}

searcher:
  name: adaptive_asha
  max_trials: 60
  metric: val/loss
  max_length: {epochs: 16}
