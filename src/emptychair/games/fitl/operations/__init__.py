"""The eight Operations (3.0), one to a file."""
