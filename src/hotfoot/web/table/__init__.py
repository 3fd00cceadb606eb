"""An encounter's three screens: the game master's console, a player's hand, and the TV's stage."""
