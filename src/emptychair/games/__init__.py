"""The games. Nothing outside this package names a faction, a piece or a space."""
