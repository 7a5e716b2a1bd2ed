"""Whole games, read turn by turn: to export or import one, to restore a backup, or to repair damage."""
