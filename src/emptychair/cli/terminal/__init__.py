"""The terminal view of a game in progress."""
