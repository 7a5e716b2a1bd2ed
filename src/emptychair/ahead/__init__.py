"""Looking ahead: a bot tries its choices on copies of the game, and a coach does so for a player."""
