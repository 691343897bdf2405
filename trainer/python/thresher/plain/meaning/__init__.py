"""Tells from readings which quantities a script has, which is the objective, and how far it has come."""
