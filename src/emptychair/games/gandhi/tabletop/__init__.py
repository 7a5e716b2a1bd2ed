"""What Gandhi adds at the table: its looks, and the things that its owner has to enter."""
