"""Takes in runs that other tools have recorded. `scan` lists them, and `replay` reports one of them as a trial."""
