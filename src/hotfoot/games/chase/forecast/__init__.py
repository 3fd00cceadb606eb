"""How a chase is likely to end, found by playing it many times."""
