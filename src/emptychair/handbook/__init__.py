"""What a player can look up: any game's rules, cards and bots as topics, and the search among them."""
