"""Events as clauses: those that the owner has entered, and those of the practice game."""
