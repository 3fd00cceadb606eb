"""Skirmish for an AI game master."""

from hotfoot.games.skirmish.ai import tools
from hotfoot.mcp.game import VaultAi
from hotfoot.mcp.tool import Tool

AI = VaultAi(
    tools=(
        Tool("roll_character", tools.Rolling, tools.roll_character, needs_vault=True),
        Tool("look", tools.Looking, tools.look, changes=False, needs_vault=True),
        Tool("start_skirmish", tools.Beginning, tools.start, needs_vault=True),
        Tool("declare_turn", tools.Declaring, tools.declare, needs_vault=True),
        Tool("narrate_turn", tools.Narrating, tools.narrate, needs_vault=True),
        Tool("rest", tools.Resting, tools.rest, needs_vault=True),
    ),
    briefing=tools.briefing,
    verify=tools.verify,
)
