"""Turns what a script prints and logs into readings."""
