"""What a trial knows about itself."""

from __future__ import annotations

import json
import os
from types import SimpleNamespace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class TrialInfo(SimpleNamespace):
    trial_id: int
    experiment_id: int
    trial_seed: int
    hparams: dict[str, Any]
    # Determined keeps these private, but its users' scripts read them.
    _config: dict[str, Any]
    _steps_completed: int
    _trial_run_id: int
    _debug: bool = False


class ClusterInfo(SimpleNamespace):
    trial: TrialInfo
    latest_checkpoint: str | None
    user_data: dict[str, Any]
    slot_ids: list[int]
    gpu_uuids: list[str]
    task_type: str = "TRIAL"
    # This host's place in the two lists. The chief's host is first.
    container_rank: int = 0
    container_addrs: list[str]
    container_slot_counts: list[int]
    agent_id: str = ""
    task_id: str = ""
    allocation_id: str = ""
    # There is no web service, so these three are only for scripts that read them.
    master_url: str = ""
    cluster_id: str = "thresher"
    session_token: str = ""


def _untag(value: dict[str, Any]) -> Any:
    """JSON has no NaN or infinity, so the supervisor writes them as {"$float": "NaN"}."""
    return float(value["$float"]) if value.keys() == {"$float"} else value


def read_info() -> dict[str, Any] | None:
    path = os.environ.get("THRESHER_INFO")
    if not path:
        return None
    with open(path, encoding="utf-8") as file:
        info: dict[str, Any] = json.load(file, object_hook=_untag)
    return info


def get_cluster_info() -> ClusterInfo | None:
    """Describes the trial that this process belongs to. None outside Thresher."""
    info = read_info()
    if info is None:
        return None
    trial = TrialInfo(
        trial_id=info["trial_id"],
        experiment_id=info["experiment_id"],
        trial_seed=info["trial_seed"],
        hparams=info["hparams"],
        _config=info["config"],
        _steps_completed=info["steps_completed"],
        _trial_run_id=info["attempt"],
        _debug=bool(info["config"].get("debug")),
    )
    return ClusterInfo(
        trial=trial,
        latest_checkpoint=info["latest_checkpoint"],
        user_data=info["config"]["data"],
        slot_ids=info["slot_ids"],
        gpu_uuids=info["gpu_uuids"],
        container_rank=info["container_rank"],
        container_addrs=info["container_addrs"],
        container_slot_counts=info["container_slot_counts"],
        agent_id=info.get("agent_id", ""),
        task_id=f"{info['experiment_id']}.{info['trial_id']}",
        allocation_id=info.get("run_id", ""),
    )
