"""Skirmish for an AI game master."""
