"""What this game adds to the shared engine's seat for a player."""
