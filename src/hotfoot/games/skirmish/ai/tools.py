"""Skirmish with an AI as its game master: look, start, then for each turn declare and narrate."""

from dataclasses import asdict, dataclass
from typing import Annotated

from hotfoot.core.refusal import BadInput, Forbidden, Refusal, Stale
from hotfoot.core.shapes import AnyCase, Json, Name, Record, between
from hotfoot.games.skirmish import camp, master, starting, summary
from hotfoot.games.skirmish.ai import replies
from hotfoot.games.skirmish.ai.idempotency import once
from hotfoot.games.skirmish.engine import Skirmish
from hotfoot.games.skirmish.gm_protocol import Declaration, Narration, NewPlace, Opening
from hotfoot.games.skirmish.home import make_vault, open_vault, vault_folder
from hotfoot.games.skirmish.tables import TIERS, Lang
from hotfoot.games.skirmish.vault.vault import NPCS, RUMORS, Vault, has_cards, is_vault
from hotfoot.games.skirmish.verify import verify_vault
from hotfoot.mcp.scope import Scope
from hotfoot.mcp.tool import key_of
from hotfoot.table.commands import RequestId

Turn = Annotated[int, between(1, TIERS["saga"].max_turns)]


@dataclass(slots=True, kw_only=True)
class Rolling(Record):
    request_id: RequestId
    name: Name | None = None
    lang: Annotated[Lang, AnyCase] = "en"


@dataclass(slots=True, kw_only=True)
class Looking(Record):
    location: Name


@dataclass(slots=True, kw_only=True)
class Beginning(Opening):
    request_id: RequestId
    location: Name
    new_place: NewPlace | None = None


@dataclass(slots=True, kw_only=True)
class Declaring(Declaration):
    turn: Turn


@dataclass(slots=True, kw_only=True)
class Narrating(Narration):
    turn: Turn


@dataclass(slots=True, kw_only=True)
class Resting(Record):
    request_id: RequestId
    location: Name | None = None


def _fields_of(record: type, asked: object) -> Json:
    return {key: getattr(asked, key) for key in record.__dataclass_fields__}  # type: ignore[attr-defined]


def roll_character(scope: Scope, asked: Rolling) -> Json:
    if not is_vault(vault_folder(scope.vault)):
        make_vault(scope.vault, asked.lang)
    with open_vault(scope.vault) as vault:

        def call() -> Json:
            character = replies.hero(camp.new_character(vault, asked.name))
            reply = {"vault": str(vault.root), "lang": vault.lang, "character": character}
            return reply | {"locations": summary.places(vault), "next": "Call look at the location the player picks."}

        return once(vault, key_of("roll", asked.request_id), call)


def look(scope: Scope, asked: Looking) -> Json:
    with open_vault(scope.vault) as vault:
        situation = starting.look(vault, asked.location)
    reply = {"lang": situation.lang, "character": replies.hero(situation.hero), "place": replies.place(situation.place)}
    return reply | {"next": "Write the opening from this, and call start_skirmish."}


def start(scope: Scope, asked: Beginning) -> Json:
    with open_vault(scope.vault) as vault:

        def call() -> Json:
            situation = starting.look(vault, asked.location, asked.new_place)
            report = starting.start(vault, situation, Opening(**_fields_of(Opening, asked)), sealed=True)
            return {"scene": report.narration} | replies.reported(report)

        return once(vault, key_of("start", asked.request_id, asked.location), call)


def _on_turn(vault: Vault, turn: int) -> Skirmish:
    skirmish = Skirmish(vault)
    if not skirmish.cards.expedition.card.text("seal"):
        hint = "The player can finish it in a terminal, with `hotfoot resume`."
        raise Forbidden("open_dice", f"This skirmish began with open dice, which an AI could foresee. {hint}")
    due = skirmish.standing.turns + 1
    if turn != due:
        why = f"Turn {turn} is already written" if turn < due else f"Turn {due} has still to be narrated"
        raise Stale("wrong_turn", f"{why}. Go on with turn {due}: briefing says how it stands.")
    return skirmish


def declare(scope: Scope, asked: Declaring) -> Json:
    with open_vault(scope.vault) as vault:

        def call() -> Json:
            skirmish, declaration = _on_turn(vault, asked.turn), Declaration(**_fields_of(Declaration, asked))
            was_declared = skirmish.declared is not None
            declared = skirmish.declare(declaration)
            reply = replies.rolled(skirmish, declared)
            if was_declared and declared.declaration != declaration:
                reply["note"] = "This turn was declared before. Its first checks and dice stand, and these are they."
            return reply

        return once(vault, key_of("declare", asdict(asked)), call, of_a_turn=True)


def _world(vault: Vault) -> set[str]:
    """The vault's NPCs and rumors, named as `npcs/SLUG` and `rumors/SLUG`."""
    return {"/".join(path.removesuffix(".md").split("/")[-2:]) for path in vault.paths(NPCS) + vault.paths(RUMORS)}


def narrate(scope: Scope, asked: Narrating) -> Json:
    with open_vault(scope.vault) as vault:

        def call() -> Json:
            skirmish = _on_turn(vault, asked.turn)
            declared = skirmish.declared
            if declared and declared.verdict.ending != "dead" and (asked.killed_by or asked.last_words):
                raise Refusal("not_over", "The dice have killed nobody. Leave out killed_by and last_words.")
            if declared and declared.verdict.ending and not asked.ending:
                raise BadInput("missing_key", "This turn ends the skirmish. Send it again, with an `ending`.")
            known, narration = _world(vault), Narration(**_fields_of(Narration, asked))
            narration.next_scene = master.next_scene(skirmish.situation, declared.verdict) if declared else None
            reply = replies.reported(skirmish.narrate(narration))
            if narration.next_scene:
                reply["next_scene"] = narration.next_scene.scene
            return reply | ({"new_cards": new} if (new := sorted(_world(vault) - known)) else {})

        return once(vault, key_of("narrate", asdict(asked)), call, of_a_turn=True)


def rest(scope: Scope, asked: Resting) -> Json:
    with open_vault(scope.vault) as vault:

        def call() -> Json:
            rested = camp.rest(vault, asked.location)
            reply = {"rested_at": rested.place, "happened": rested.lines, "character": replies.hero(rested.character)}
            return reply | {"next": "Call look at the location the player picks."}

        return once(vault, key_of("rest", asked.request_id), call)


def briefing(scope: Scope) -> Json:
    folder = vault_folder(scope.vault)
    if not (is_vault(folder) or has_cards(folder)):
        return {"next": "There is no vault yet. roll_character makes one."}
    try:
        with open_vault(scope.vault) as vault:
            return replies.standing(vault)
    except Refusal as trouble:  # a broken card must not hide the other games
        return trouble.as_json()


def verify(scope: Scope) -> Json:
    with open_vault(scope.vault) as vault:
        root = vault.root
    return asdict(verify_vault(root))
