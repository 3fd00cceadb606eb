"""What a seat sees of a chase: its view, the actions on offer, their odds, and the narration."""
