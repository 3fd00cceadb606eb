"""A fight's events in words, with their arithmetic."""
