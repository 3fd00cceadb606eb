"""Every tool: its schema, the check on its arguments, and refusals in words that fit an AI's seat."""

import json
import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from importlib.resources import files
from typing import Any

from hotfoot.core.refusal import BadInput, NotFound, Refusal, quoted, suggest
from hotfoot.core.shapes import Json, Shape
from hotfoot.files.text import must_fit
from hotfoot.games import game_of
from hotfoot.games.skirmish.ai import tools as skirmishes
from hotfoot.mcp import briefing, encounters, manual
from hotfoot.mcp.schemas import described, schema_of
from hotfoot.mcp.scope import Scope

MAX_ARGUMENT_BYTES = 64 * 1024

WORDS = tomllib.loads(files("hotfoot.mcp").joinpath("tools.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Tool:
    name: str
    takes: type
    run: Callable[[Scope, Any], Json]
    changes: bool = True
    needs_vault: bool = False
    starts: str | None = None  # the kind of encounter, whose scenario gives the other arguments

    @property
    def description(self) -> str:
        return " ".join(WORDS["tools"][self.name].split())

    @cached_property
    def schema(self) -> Json:
        whole = schema_of(self.takes)
        if self.starts:
            game = game_of(self.starts)
            keys = schema_of(game.scenario.type)["properties"]
            keys[game.party.key]["items"].pop("required", None)  # somebody on a roster needs only an id
            whole |= {"properties": keys | whole["properties"], "required": [*whole["required"], game.party.key]}
        return described(whole, WORDS["arguments"][self.name]) | {"additionalProperties": False}

    @cached_property
    def _shape(self) -> Shape[Any]:
        return Shape(self.takes)

    def call(self, scope: Scope, arguments: Json) -> Json:
        """The schema is the whole of what may be sent, even where the record behind it has more keys."""
        size = len(json.dumps(arguments, ensure_ascii=False).encode(errors="replace"))
        must_fit(size, MAX_ARGUMENT_BYTES, "The call")
        known = self.schema["properties"]
        for key in arguments:
            if key not in known:
                raise BadInput("unknown_key", f"Unknown argument {quoted(key)}. {self.name} takes: {', '.join(known)}.")
        if self.needs_vault:
            scope.must_have_a_vault()
        given = {key: value for key, value in arguments.items() if value is not None}
        return self.run(scope, given if self.starts else self._shape.read(given))


TOOLS = {
    tool.name: tool
    for tool in (
        Tool("briefing", briefing.About, briefing.briefing, changes=False),
        Tool("help", manual.Asking, manual.help_, changes=False),
        Tool("start_fight", encounters.Starting, partial(encounters.start, "fight"), starts="fight"),
        Tool("start_chase", encounters.Starting, partial(encounters.start, "chase"), starts="chase"),
        Tool("act", encounters.Acting, encounters.act),
        Tool("odds", encounters.OddsRequest, encounters.odds, changes=False),
        Tool("catch_up", encounters.CatchingUp, encounters.catch_up, changes=False),
        Tool("roll_character", skirmishes.Rolling, skirmishes.roll_character, needs_vault=True),
        Tool("look", skirmishes.Looking, skirmishes.look, changes=False, needs_vault=True),
        Tool("start_skirmish", skirmishes.Beginning, skirmishes.start, needs_vault=True),
        Tool("declare_turn", skirmishes.Declaring, skirmishes.declare, needs_vault=True),
        Tool("narrate_turn", skirmishes.Narrating, skirmishes.narrate, needs_vault=True),
        Tool("rest", skirmishes.Resting, skirmishes.rest, needs_vault=True),
        Tool("verify", briefing.About, briefing.verify, changes=False),
    )
}

#: A sentence that sends a person to the command line, or to the eraser.
_FOR_A_PERSON = re.compile(r" (?:`hotfoot |To make it, add --|The game master can undo|Answer the prompt, or).*$")


def _for_an_ai(refusal: Refusal) -> Refusal:
    way_on = WORDS["ways_on"].get(refusal.code)
    return Refusal(refusal.code, f"{_FOR_A_PERSON.sub('', refusal.message)} {way_on}") if way_on else refusal


def call(scope: Scope, name: str, arguments: Json) -> Json:
    if name not in TOOLS:
        raise NotFound("unknown_tool", f"There is no tool {quoted(name)}. {suggest(name, TOOLS)}")
    try:
        return TOOLS[name].call(scope, arguments)
    except Refusal as refusal:
        raise _for_an_ai(refusal) from None
