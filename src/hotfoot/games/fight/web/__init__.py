"""A fight in the browser."""
