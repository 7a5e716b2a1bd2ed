"""What every game shares: questions, chance, the sequence of play and the trace."""
