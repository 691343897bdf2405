"""Only so that a project which uses these fails with advice."""

from thresher._retired import refuse


def __getattr__(name: str) -> None:
    raise AttributeError(name) if name.startswith("__") else refuse("EstimatorTrial")
