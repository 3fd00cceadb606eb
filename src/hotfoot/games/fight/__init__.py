"""Feng Shui 2 fights: the shot counter, attacks and escapes. No I/O."""
