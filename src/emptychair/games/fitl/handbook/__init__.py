"""What a player can look up about this game: its rules in our own words, and its cards."""
