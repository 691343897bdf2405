"""Programs that start a trial's ranks. Run them with `python3 -m`."""
