"""The Campaign Round."""
