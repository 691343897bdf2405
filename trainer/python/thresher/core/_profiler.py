"""A process's use of processor and memory, as the metrics group "system"."""

from __future__ import annotations

import itertools
import os
import threading
import time

from thresher._backend import Backend


class ProfilerContext:
    def __init__(self, backend: Backend, is_chief: bool) -> None:
        self._backend = backend
        self._is_chief = is_chief
        self._stop: threading.Event | None = None
        self._steps = itertools.count(1)

    def on(self, sampling_interval: float = 1, samples_per_report: int = 10) -> None:
        if sampling_interval <= 0 or samples_per_report < 1:
            raise ValueError("The profiler needs an interval above 0, and at least one sample for each report")
        if self._is_chief and not self._stop:
            self._stop = threading.Event()
            period = sampling_interval * samples_per_report
            threading.Thread(target=self._report, args=(self._stop, period), daemon=True).start()

    def off(self) -> None:
        if self._stop:
            self._stop.set()
            self._stop = None

    def _report(self, stop: threading.Event, period: float) -> None:
        used = time.process_time()
        while not stop.wait(period):
            before, used = used, time.process_time()
            with open("/proc/self/statm") as pages:
                resident = int(pages.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")
            usage = {"cpu_cores": (used - before) / period, "memory_mb": resident / 1e6}
            self._backend.report("system", next(self._steps), usage)
