"""The road: its locations, and the terrains that lay them out."""
