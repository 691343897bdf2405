"""Runs a script that knows nothing of Thresher: passes it hyperparameters, and picks up its metrics and files."""
