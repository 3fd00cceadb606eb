"""Scenes and stories as data: those that come with Hotfoot, and those that a vault adds."""
