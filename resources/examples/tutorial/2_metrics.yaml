name: Tutorial 2
entrypoint: python3 2_metrics.py
links: {data: ~/fashion-mnist}
searcher: {name: single, metric: accuracy, smaller_is_better: false}
