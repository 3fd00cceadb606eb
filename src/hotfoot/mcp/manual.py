"""Help on demand, since the commands of a fight or a chase are too many for a tool's schema."""

from dataclasses import dataclass
from inspect import cleandoc
from typing import Annotated, Any, Literal

from hotfoot.core.refusal import BadInput, Refusal, quoted, suggest
from hotfoot.core.shapes import AnyCase, Json, Name, Record, alternatives, keys_of, tag_of
from hotfoot.games import game_of
from hotfoot.mcp.schemas import schema_of
from hotfoot.mcp.scope import Scope
from hotfoot.mcp.skills import skill_of
from hotfoot.table.commands import command_shape

START = "start"  # help's name for the scenario

#: The rules refuse these to the AI seat. They are listed here only so that help does not offer them.
WITHHELD_COMMANDS = {
    "fight": ("undo", "cancel", "correct", "edit", "remove", "gap", "adjust"),
    "chase": ("undo", "cancel", "correct", "conclude"),
}
WITHHELD_KEYS = {
    "fight": ("swerve", "swerves", "die", "Entry.shot", "cost", "dodge_cost", "ask_players", "changes", "amount"),
    "chase": ("real_dice", "ask_players", "Hazard.target", "Barrier.target"),
}
BEFORE_ROUND_ONE = ("establish", "cut_to_the_chase", "set_location_chain", "edit_location", "extend_road")


@dataclass(slots=True, kw_only=True)
class Asking(Record):
    game: Annotated[Literal["skirmish", "fight", "chase"], AnyCase]
    command: Name | None = None


def commands_of(kind: str) -> dict[str, Any]:
    records = {str(tag_of(record)[0]): record for record in alternatives(command_shape(kind).type)}
    return {name: record for name, record in records.items() if name not in WITHHELD_COMMANDS[kind]}


def pointing_to_help(refusal: BadInput, kind: str, command: object) -> Refusal:
    if command == START or (isinstance(command, str) and command in commands_of(kind)):
        way_on = f'help {{"game": "{kind}", "command": "{command}"}} gives its keys.'
    else:
        way_on = f'help {{"game": "{kind}"}} lists the commands.'
    return Refusal(refusal.code, f"{refusal.message} {way_on}")


def _summary(kind: str, name: str, record: Any) -> str:
    schema = schema_of(record, WITHHELD_KEYS[kind])
    required = schema.get("required", [])
    keys = [*required, *(f"{key}?" for key in schema["properties"] if key not in (*required, "type"))]
    when = " Only before round 1." if name in BEFORE_ROUND_ONE else ""
    return f"{name}({', '.join(keys)}): {cleandoc(record.__doc__).splitlines()[0]}{when}"


def _footnote(kind: str) -> Json:
    """What a game's schemas do not say."""
    if kind == "fight":
        return {"dice": 'Hotfoot rolls every Swerve. For a Fortune die send "fortune": "roll", never a number.'}
    from hotfoot.games.chase.road.terrain import TERRAINS
    from hotfoot.games.chase.vehicles import TABLE_V

    return {"terrains": list(TERRAINS), "vehicles": list(TABLE_V)}


def help_(scope: Scope, asked: Asking) -> Json:
    kind = asked.game
    if kind == "skirmish":
        if asked.command:
            raise BadInput("bad_value", "a skirmish has tools, and no commands. Leave it out.", ("command",))
        return {"guide": skill_of(kind).body}
    commands = commands_of(kind)
    if asked.command is None:
        summaries = [_summary(kind, name, record) for name, record in commands.items()]
        return {"guide": skill_of(kind).body, "commands": summaries} | _footnote(kind)
    if asked.command in (START, f"start_{kind}"):
        game = game_of(kind)
        keys = schema_of(game.scenario.type, WITHHELD_KEYS[kind])["properties"]
        return {key: keys[key] for key in (game.party.key, "locations", "options") if key in keys} | _footnote(kind)
    if asked.command not in commands:
        others = suggest(asked.command, [START, *commands])
        raise BadInput("unknown_type", f"An AI has no command {quoted(asked.command)} in a {kind}. {others}")
    record = commands[asked.command]
    does = {"does": " ".join(record.__doc__.split()), "schema": schema_of(record, WITHHELD_KEYS[kind])}
    return does | (_footnote(kind) if {"swerve", "terrain", "vehicle_key"} & set(keys_of(record)) else {})
