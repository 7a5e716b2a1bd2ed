"""What a player can look up about this game: its second-hand rules, and the rulings that they rest on."""
