"""What a person does in this game."""
