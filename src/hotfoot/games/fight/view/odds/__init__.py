"""The exact odds of a command, worked out through the same guards that would run it."""
