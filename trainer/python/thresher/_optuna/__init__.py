"""Runs an Optuna objective as a trial. Optuna itself may be installed or not."""
