"""Determined's Trial classes for TensorFlow, which do not run here."""

from __future__ import annotations


def refuse(kind: str) -> SystemExit:
    return SystemExit(
        f"Thresher does not run {kind}. Train with model.fit() in a script of your own, and pass it "
        "determined.keras.DeterminedCallback: see docs/determined.md."
    )
