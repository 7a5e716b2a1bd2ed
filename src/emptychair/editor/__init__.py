"""Reads and edits any game's pack. An owner's words are read here, once, and never in play."""
