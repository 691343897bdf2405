"""Runs inside a plain script: spells its arguments for the parser that it really uses, and checks what that has parsed.

These modules import each other relatively, and nothing else of Thresher's. See startup/sitecustomize.py.
"""
