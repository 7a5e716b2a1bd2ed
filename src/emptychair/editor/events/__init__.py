"""Builds an Event from taps: its top, and each side as clauses."""
