name: Tutorial 5
entrypoint: python3 -m thresher.launch.torch_distributed python3 5_distributed.py
links: {data: ~/fashion-mnist}
resources: {slots_per_trial: 2}
searcher: {name: single, metric: accuracy, smaller_is_better: false}
