"""For Keras 3. Keras is imported only with the callback, so that a TFKerasTrial fails with advice even without it."""

from __future__ import annotations

from typing import Any

from thresher._retired import refuse


def __getattr__(name: str) -> Any:
    if name in ("DeterminedCallback", "ThresherCallback"):
        from thresher._keras import DeterminedCallback

        return DeterminedCallback
    if name.startswith("TFKeras") or name in ("InputData", "callbacks"):
        raise refuse("TFKerasTrial")
    raise AttributeError(f"thresher.keras has no {name!r}")
