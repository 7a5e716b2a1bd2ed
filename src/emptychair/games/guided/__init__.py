"""Any game whose board stays on the table. The bot reads a sheet of facts, and asks for the rest."""
