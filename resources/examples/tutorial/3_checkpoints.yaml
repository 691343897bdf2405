name: Tutorial 3
entrypoint: python3 3_checkpoints.py
links: {data: ~/fashion-mnist}
searcher: {name: single, metric: accuracy, smaller_is_better: false}
