"""A chase in the browser."""
