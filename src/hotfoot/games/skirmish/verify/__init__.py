"""Checking a vault against its own history."""

from hotfoot.games.skirmish.verify.audit import verify_vault
from hotfoot.games.skirmish.verify.verdict import Finding, VaultVerdict

__all__ = ["Finding", "VaultVerdict", "verify_vault"]
