"""The plans that agents have stored in format 1 name this module."""

from thresher.plain.start import main

main()
