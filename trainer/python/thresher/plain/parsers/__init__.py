"""Runs inside a plain script: spells its arguments for the parser that it really uses, and checks what that has parsed.

These modules import only relatively. See _startup/sitecustomize.py.
"""
