"""Skirmish: a five-turn solo game with permanent death, kept as Markdown in git."""
