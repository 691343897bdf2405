"""How long after a link has begun to drop everything the next point is stored."""

import tempfile
import time
from contextlib import closing
from pathlib import Path

from tcp import cabled_servers

from lab import Lab, wait_until

SCRIPT = """
for step in range(1, 10**6):
    core.train.report_training_metrics(step, {"loss": step})
    time.sleep(0.01)
"""

with tempfile.TemporaryDirectory() as folder, closing(Lab(Path(folder))) as lab:
    lab.write(SCRIPT)
    with cabled_servers(lab, "gpu-a") as [server]:
        lab.create()
        lab.wait_for_trial("running")
        steps = lambda: lab.json("trial", "show", 1)["steps"]  # noqa: E731
        gaps = []
        for _ in range(5):
            began = time.monotonic()
            server.cable.swallow()
            wait_until(lambda: set(server.cable.ends) - server.cable.swallowed)
            wait_until(lambda before=steps(): steps() > before)  # noqa: B008
            gaps.append(time.monotonic() - began)
        lab.cli("experiment", "kill", 1)
        lab.wait_for_trial("canceled")
print(f"Traffic resumes after {min(gaps):.1f} to {max(gaps):.1f} s (target 10 s)")
