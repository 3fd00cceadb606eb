"""A referee for tabletop role-playing encounters."""
