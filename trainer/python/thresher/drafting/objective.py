"""Guesses the objective from a script's texts, so that a draft also runs untested. A test shows the real names."""

from __future__ import annotations

import re

from thresher.drafting.sources import Sources

_PHASES = ("val|valid|validation|eval|dev", "test")


def guess_objective(sources: Sources) -> str:
    # Sentences are documentation or help.
    texts = [text for text in sources.texts() if len(text) < 200]
    for phase in _PHASES:
        for text in texts:
            if found := re.search(rf"\b({phase})[_/ ]loss|\bloss/({phase})\b", text, re.IGNORECASE):
                return found[0].lower().replace(" ", "_")
        for text in texts:
            if found := re.match(rf"\W*({phase})\b.*\bloss\b", text, re.IGNORECASE):
                return found[1].lower() + "_loss"
    if sources.imports("stable_baselines3"):
        return "eval/mean_reward" if sources.calls("EvalCallback") else "rollout/ep_rew_mean"
    named = rf"({'|'.join(_PHASES)})[_/](acc|accuracy|auc|f1|error|rmse|mae)|(\w+/)?episod(e|ic)_(return|reward)"
    return next((text for text in texts if re.fullmatch(named, text)), "loss")
