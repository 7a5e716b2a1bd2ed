"""A guided game: a board built from a pack, whose facts start unknown and whose rules stay on the table."""
