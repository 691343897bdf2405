"""Builds a project's Python environment with uv, and runs a trial's command in it.

What comes from an index is built once and shared (`cache`). Each run gets a thin environment on top of that
(`run_layer`), for the project's own packages and for whatever the run installs itself.
"""
