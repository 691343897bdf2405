"""Drafts a config from the source of a script, which is read and not run."""
