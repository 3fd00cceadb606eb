"""What a seat sees of a fight: its view, the actions on offer, their odds, and the narration."""
