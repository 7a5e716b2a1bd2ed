"""How a bot plays this game: the facts that its pack may name, and what its instructions do."""
