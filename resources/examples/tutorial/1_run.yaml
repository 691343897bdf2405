name: Tutorial 1
entrypoint: python3 1_run.py
links: {data: ~/fashion-mnist}
searcher: {name: single, metric: accuracy, smaller_is_better: false}
