"""What keeping outputs costs: a run that writes nothing, and how long one that writes much holds its slot."""

import statistics
import tempfile
from pathlib import Path

from lab import Lab

LARGE = """
block = os.urandom(1_000_000)
with open("model", "wb") as file:
    for _ in range(10_000):
        file.write(block)
"""
WRITERS = {
    "nothing": "pass",
    "20,000 files": 'for n in range(20_000): pathlib.Path(f"sample-{n}").write_text(str(n))',
    "10 GB": LARGE,
    # What is still being written back holds up every other sync on that disk.
    "10 GB and syncs them": LARGE + "    os.fsync(file)",
}


def gaps(writer, trials):
    """The seconds from each script's last line to the next one's first, on one slot."""
    with tempfile.TemporaryDirectory() as folder:
        lab = Lab(Path(folder))
        try:
            script = f"""mark("began", time.time())
if sys.argv[1] == "0":
    exec({writer!r})
print("loss=1")
mark("ended", time.time())
"""
            lab.write_plain(
                script,
                {"name": "grid"},
                entrypoint="python3 train.py {{x}}",
                hyperparameters={"x": {"type": "categorical", "vals": list(range(trials))}},
            )
            lab.run(slots=1)
            times = zip(lab.marks("ended"), lab.marks("began")[1:], strict=False)
            return [float(began) - float(ended) for ended, began in times]
        finally:
            lab.close()


for name, writer in WRITERS.items():
    waits = gaps(writer, 101 if name == "nothing" else 2)
    print(f"From a run that writes {name} to the next: {statistics.median(waits):.3f} s, median of {len(waits)}")
