"""What a seat sees of a combat: the view, the offers, the odds and the words."""
