"""Plays a script's output to the reader of metrics, with a clock of its own."""

from collections import defaultdict

from thresher.plain.meaning.curves import Curves
from thresher.plain.sources.lines import line_readers


class Played:
    """A line that starts with `!` goes to standard error, and a list of readings stands for a file's."""

    def __init__(self, lines, metric, seconds=0.3, unit="epochs", length=4, given=None, state=None, **metrics):
        config = {"searcher": {"metric": metric}, "metrics": metrics}
        info = {"unit": unit, "time_metric": "", "full_length": length, "config": config}
        self.reader = curves = Curves(info, {} if given is None else given, state)
        streams = line_readers(curves.objective.base_name, [], frozenset())
        self.reports, now = [], 0
        for line in [*lines, None]:
            now += seconds() if callable(seconds) else seconds
            self.reports += curves.reports(now)
            stream = "file" if isinstance(line, list) else 2 if line and line[0] == "!" else 1
            text = b"" if line is None or stream == "file" else line.lstrip("!").encode() + b"\n"
            readings = line if stream == "file" else streams[stream].add(text)
            for reading in readings:
                reading.time, reading.source = now, stream
            curves.take(readings)
        self.reports += curves.reports(now, is_final=True, is_whole=True)
        self.axes = curves.naming.take_axes()
        self.points = defaultdict(list)
        for report in self.reports:
            for name, value in report.values.items():
                self.points[name][len(self.points[name]) - report.replaces :] = [(report.step, value)]
        self.lengths = [report.length for report in self.reports if report.length is not None]
        self.choices = {one.full_name: self.curve(one.full_name) for one in curves.objective.choices}

    def curve(self, name):
        return [value for _, value in self.points.get(name, [])]

    def steps(self, name):
        return [step for step, _ in self.points.get(name, [])]
