"""Thresher's Core API, under Determined's names. It needs the standard library alone."""

from thresher import core
from thresher._info import ClusterInfo, TrialInfo, get_cluster_info
from thresher.core._context import InvalidHP

__version__ = "0.1.0"

LOG_FORMAT = "%(levelname)s: [%(process)s] %(name)s: %(message)s"

__all__ = ["LOG_FORMAT", "ClusterInfo", "InvalidHP", "TrialInfo", "core", "get_cluster_info"]
