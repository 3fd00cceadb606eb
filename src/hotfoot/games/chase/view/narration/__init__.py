"""A chase's events in words, with their arithmetic."""
