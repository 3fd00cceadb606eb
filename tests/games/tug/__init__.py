"""Tug of war: a toy game that shows what a new game needs. `docs/architecture.md` walks through it."""
