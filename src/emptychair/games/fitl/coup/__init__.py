"""Coup cards and the Coup Round (2.4, 6.0), one phase to a file."""
