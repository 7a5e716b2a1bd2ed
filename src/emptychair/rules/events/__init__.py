"""What any game's Events are made of: the verbs, effects that last, and moves across the whole map."""
