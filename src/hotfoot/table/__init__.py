"""Encounters, their seats, and the step log that stores them."""
