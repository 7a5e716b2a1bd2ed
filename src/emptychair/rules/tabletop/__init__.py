"""A game at the table: snapshots, real components, corrections and the view of a position."""
