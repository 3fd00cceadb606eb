"""What a seat sees of a person, and of what it can do, in both a chase and a combat."""
