"""Turns what an owner types or pastes into entries of a pack."""
