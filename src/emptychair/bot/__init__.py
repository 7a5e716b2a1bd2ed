"""The card-driven bot system, knowing no particular game."""
