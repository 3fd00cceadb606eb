"""The procedure of a skirmish, whoever is game master: start, then for each turn declare, roll, narrate and commit."""

import json
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, TypeVar

from hotfoot.core.refusal import BadInput, Refusal, Stale
from hotfoot.core.shapes import Record, Shape
from hotfoot.games.skirmish import expedition as expeditions
from hotfoot.games.skirmish import world
from hotfoot.games.skirmish.characters import read_hero, the_living
from hotfoot.games.skirmish.dice import Dice, digest
from hotfoot.games.skirmish.endings import Closing, Find, Scene, die, survive
from hotfoot.games.skirmish.expedition import IN_PROGRESS, Expedition, roll_block
from hotfoot.games.skirmish.gm_protocol import (
    Declaration,
    Hero,
    Narration,
    NewPlace,
    Opening,
    Roll,
    Situation,
    Standing,
    Verdict,
)
from hotfoot.games.skirmish.loot import give_item
from hotfoot.games.skirmish.misplaced import misplaced, refusal_for
from hotfoot.games.skirmish.rules import must_be_fair, resolve
from hotfoot.games.skirmish.seals import new_seal, unseal
from hotfoot.games.skirmish.tables import SKIRMISH
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.text import (
    LINK,
    Value,
    folded,
    link,
    markdown,
    one_line,
    slug_of,
    target,
    without_controls,
)
from hotfoot.games.skirmish.vault.vault import EXPEDITIONS, LOCATIONS, Vault
from hotfoot.games.skirmish.words import said

MAX_MEMO_BYTES = 8 * 1024
_DECLARED = "turn.json"


@dataclass(slots=True)
class Declared(Record):
    """A turn whose checks are fixed, and whose dice may have been seen."""

    expedition: str
    declaration: Declaration
    verdict: Verdict
    seal: str
    status: list[str] = field(default_factory=list)  # the character's, when it was declared


@dataclass(slots=True, kw_only=True)
class Report(Record):
    """What the player is told, at the start and after each turn."""

    expedition: str
    location: str
    place: str  # its name
    turn: int
    max_turns: int = SKIRMISH.max_turns
    status: Literal["in-progress", "survived", "dead"] = "in-progress"
    action: str = ""
    rolls: list[Roll] = field(default_factory=list)
    bled: int = 0
    narration: str
    goal: str
    progress: int
    needed: int
    options: list[str]
    character: Hero
    picked_up: list[Find] = field(default_factory=list)
    closing: Closing | None = None
    notes: list[str] = field(default_factory=list)


_DECLARED_SHAPE: Shape[Declared] = Shape(Declared)
_SHAPES: dict[type, Shape[Any]] = {given: Shape(given) for given in (NewPlace, Opening, Declaration, Narration)}
_Given = TypeVar("_Given", NewPlace, Opening, Declaration, Narration)


def _without_controls(value: object) -> object:
    """Strips control characters from a game master's answer. Its memo is exempt, because JSON escapes them."""
    if isinstance(value, dict):
        return {key: inner if key == "memo" else _without_controls(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_without_controls, value))
    return without_controls(value) if isinstance(value, str) else value


def _checked(given: _Given) -> _Given:
    """Validates any game master's answer, and returns it coerced: `Body` becomes `body`, for example."""
    shape: Shape[_Given] = _SHAPES[type(given)]
    try:
        plain = asdict(given)
        size = len(json.dumps(plain.get("memo"), ensure_ascii=False, allow_nan=False).encode())
    except (ValueError, TypeError, RecursionError):
        raise BadInput("bad_value", "must be plain JSON, in valid Unicode.", ("memo",)) from None
    if size > MAX_MEMO_BYTES:
        raise BadInput("bad_value", f"is larger than the limit of {MAX_MEMO_BYTES // 1024} KiB.", ("memo",))
    return shape.read(_without_controls(plain))


def _report(scene: Scene, standing: Standing, hero: Hero) -> Report:
    return Report(
        expedition=scene.expedition.card.slug,
        location=scene.place.slug,
        place=scene.place.name,
        turn=standing.turns,
        narration=standing.told,
        goal=standing.goal,
        progress=standing.progress,
        needed=standing.needed,
        options=standing.options,
        character=hero,
    )


def _must_rest_first(found: Expedition) -> Refusal:
    return Refusal("expedition_in_progress", f"{found.card.slug} is still in progress.", hint="`hotfoot rest` ends it.")


def _ready_to_start(vault: Vault) -> Card:
    character = the_living(vault)
    if found := expeditions.current(vault):
        if found.allows_retreat or not found.is_of(character):
            raise _must_rest_first(found)
        message = f"{found.card.slug} is still in progress, and a skirmish has no retreat."
        raise Refusal("expedition_in_progress", message, hint="`hotfoot resume` goes on.")
    if read_hero(vault, character).hp <= 0:
        raise Refusal("no_hp", f"{character.name} has no HP.", hint="`hotfoot rest` first.")
    return character


def look(vault: Vault, location: str, new_place: NewPlace | None = None) -> Situation:
    """What a game master needs to open a skirmish, or the reason why none can start.

    `new_place` confirms making a location that is missing. Its card is only a draft until `start` commits it.
    """
    character = _ready_to_start(vault)
    try:
        place = world.location(vault, location, generating=True)
    except Refusal as refusal:
        if new_place is None or refusal.code != "unknown_location":
            raise
        came_from = vault.find(LOCATIONS, target(character.text("last_seen_at")))
        place = world.make_location(vault, location, _checked(new_place), came_from)
    return Situation(
        lang=vault.lang,
        seed=vault.head,
        hero=read_hero(vault, character),
        place=world.read_place(vault, place, character.slug),
        earlier=expeditions.recent_memos(vault),
    )


def start(vault: Vault, situation: Situation, opening: Opening, sealed: bool = False) -> Report:
    """Commits the opening. `situation` must come from a call of `look` since the vault was last opened."""
    opening = _checked(opening)
    vault.repository.must_be_ready()
    with vault.saving():
        report = _draft_start(vault, situation, opening, sealed)
        vault.repository.forget(_DECLARED)
    return report


def _draft_start(vault: Vault, situation: Situation, opening: Opening, sealed: bool) -> Report:
    character, place, hero = _ready_to_start(vault), world.location(vault, situation.place.slug), situation.hero
    was_first = folded(target(place.text("first_entered_by"))) == folded(character.slug)
    discoveries = [] if was_first or expeditions.of_character(vault, character.slug, place.slug) else [place.slug]
    discoveries += world.meet(vault, place, character, opening.met)
    if not place.text("first_entered_by"):
        place.set("first_entered_by", link(character.slug))
        place.set("first_entered_on", vault.today)
    character.set("last_played", vault.today)
    character.set("last_seen_at", link(place.slug))

    values: dict[str, Value] = {"date": vault.today, "tier": "skirmish", "character": link(character.slug)}
    values |= {"location": link(place.slug), "turns": 0, "max_turns": SKIRMISH.max_turns, "status": IN_PROGRESS}
    if sealed:
        values["seal"] = new_seal(vault.secrets)[0]
    title = markdown(said(vault.lang, "title", name=hero.name, place=place.name))
    card = vault.create(
        EXPEDITIONS, vault.free_slug(f"{vault.today}-{character.slug}-{place.slug}"), values, f"# {title}"
    )
    triggers = [LINK.sub(lambda found: target(found[0]), trigger) for trigger in situation.place.triggers]
    standing = Standing(
        goal=one_line(opening.goal),
        needed=opening.needed,
        discoveries=discoveries,
        told="\n\n".join([*triggers, opening.scene]),
        options=opening.options,
        memo=opening.memo,
    )
    scene = Scene(vault, Expedition(card), character, place)
    scene.expedition.write(
        standing, markdown(standing.told), f"*{markdown(said(vault.lang, 'goal', goal=standing.goal))}*"
    )
    vault.draft_commit(f"skirmish start: {hero.name} at {place.slug}", f"Seal: {values['seal']}" if sealed else "")
    return _report(scene, standing, hero)


class Skirmish:
    """The skirmish in progress, for one turn."""

    def __init__(self, vault: Vault) -> None:
        found = expeditions.current(vault)
        if found is None:
            for card, home in misplaced(vault):
                if home == EXPEDITIONS and Expedition(card).in_progress:
                    raise refusal_for(card, home)
            raise Refusal("no_skirmish", "No skirmish is in progress.", hint="`hotfoot skirmish LOCATION` starts one.")
        if found.allows_retreat:
            raise _must_rest_first(found)
        character = the_living(vault)
        if not found.is_of(character):
            raise _must_rest_first(found)
        if not found.location:
            raise found.card.broken("location", "the location is missing.")
        self.vault, self.standing = vault, found.standing
        self.scene = Scene(vault, found, character, world.location(vault, found.location))
        self.situation = Situation(
            lang=vault.lang,
            seed=vault.head,
            hero=read_hero(vault, character),
            place=world.read_place(vault, self.scene.place, character.slug),
            standing=self.standing,
        )
        self.declared = self._recall()

    def _recall(self) -> Declared | None:
        """Reads the declared turn. The journal is kept afterwards, so a git reset or amend gives no new dice."""
        declared = self.vault.repository.recall(_DECLARED, _DECLARED_SHAPE)
        if declared is None or slug_of(declared.expedition) != self.scene.expedition.card.slug:
            return None
        return declared if declared.verdict.turn == self.standing.turns + 1 else None

    def report(self) -> Report:
        return _report(self.scene, self.standing, self.situation.hero)

    def _unseal(self, seal: str) -> tuple[str, str | None]:
        return unseal(self.vault.secrets, seal) if seal else ("", None)

    def _must_be_fresh(self) -> None:
        if not self.vault.holds(self.scene.expedition.card):
            raise Stale("turn_over", "This turn has been played. Take up the skirmish again for the next.")

    def declare(self, declaration: Declaration) -> Declared:
        """Fix the checks on disk, and only then give their dice. A turn that is already declared stays as it was."""
        self._must_be_fresh()
        self.declared = self.declared or self._recall()
        if self.declared is None:
            declaration = _checked(declaration)
            danger = self.situation.place.danger
            must_be_fair(declaration, danger)
            cards = self.scene.character, self.scene.place, self.scene.expedition.card
            self.vault.repository.must_be_ready(card.path for card in cards)
            seal, secret = self._unseal(self.scene.expedition.card.text("seal"))
            dice = Dice(self.vault.head, self.standing.turns + 1, secret)
            verdict = resolve(self.situation.hero, danger, self.standing, declaration, dice)
            declared = Declared(self.scene.expedition.card.path, declaration, verdict, seal, self.situation.hero.status)
            self.vault.repository.note(_DECLARED, _DECLARED_SHAPE.plain(declared))
            self.declared = declared
        return self.declared

    def _sync_character(self, declared: Declared) -> None:
        """Writes only what the turn changed, since the card may have been edited after the turn was declared."""
        character, verdict = self.scene.character, declared.verdict
        lost = verdict.bled + sum(roll.harm for roll in verdict.rolls)
        character.set("hp", 0 if verdict.ending == "dead" else max(self.situation.hero.hp - lost, 1))
        for status in verdict.status:
            if status not in declared.status + character.items("status"):
                character.append("status", status)
        character.keep("status", lambda status: status in verdict.status or status not in declared.status)
        character.set("last_played", self.vault.today)

    def _sync_world(self, verdict: Verdict, narration: Narration, standing: Standing) -> list[Find]:
        vault, place, character = self.vault, self.scene.place, self.scene.character
        if narration.event:
            place.append("events", f"{vault.today}: {one_line(narration.event)}")
        if narration.state:
            world.change_state(place, narration.state)
        standing.discoveries += world.meet(vault, place, character, narration.met)
        if narration.rumor:
            standing.discoveries.append(world.hear(vault, place, narration.rumor).slug)
        if narration.item is None:
            return []
        seed = digest(verdict.rolls[0].sha, verdict.turn, "picked-up")
        item = give_item(vault, character, seed, "common", place, narration.item)
        self.scene.expedition.card.append("loot_gained", link(item.slug))
        return [Find.of(item)]

    def narrate(self, narration: Narration) -> Report:
        """Write the declared turn, and the ending if it brings one, as one indivisible change."""
        self._must_be_fresh()
        if self.declared is None:
            raise Refusal("not_declared", "Declare the turn's checks first. The narration follows the dice.")
        narration = _checked(narration)
        if narration.item and not any(roll.success for roll in self.declared.verdict.rolls):
            raise BadInput("no_success", "Nothing is picked up on a turn with no success. Leave the item out.")
        with self.vault.saving():
            report = self._draft_turn(self.declared, narration)
        self.declared = None
        return report

    def _draft_turn(self, declared: Declared, narration: Narration) -> Report:
        action, verdict = without_controls(declared.declaration.action), declared.verdict
        vault, card, lang = self.vault, self.scene.expedition.card, self.vault.lang
        standing = replace(
            self.standing,
            turns=verdict.turn,
            progress=verdict.progress,
            counts=verdict.counts,
            discoveries=list(self.standing.discoveries),
            told=narration.text,
            options=[] if verdict.ending else narration.options,
            memo=self.standing.memo if narration.memo is None else narration.memo,
        )
        self._sync_character(declared)
        picked_up = self._sync_world(verdict, narration, standing)
        seal, secret = self._unseal(declared.seal) if verdict.ending else (declared.seal, None)
        notes = [said(lang, "seal_lost")] if seal != card.text("seal") else []
        if notes:
            card.set("seal", seal)
        card.set("turns", verdict.turn)
        self.scene.expedition.write(
            standing,
            f"## {said(lang, 'turn', turn=verdict.turn)}",
            *notes,
            f"> {markdown(one_line(action))}",
            *(roll_block(roll, declared.seal, lang) for roll in verdict.rolls),
            said(lang, "bled", harm=verdict.bled) if verdict.bled else "",
            markdown(narration.text),
            *(link(item.slug) for item in picked_up),
        )
        vault.draft_commit(f"turn {verdict.turn}: {narration.brief}")

        closing = None
        if verdict.ending and secret:
            card.set("seal_secret", secret)
        if verdict.ending == "dead":
            closing = die(self.scene, standing, verdict, narration)
        elif verdict.ending:
            closing = survive(self.scene, standing, verdict, narration, secret)
        report = _report(self.scene, standing, read_hero(vault, self.scene.character))
        report.action, report.rolls, report.bled = action, verdict.rolls, verdict.bled
        report.picked_up, report.closing, report.notes = picked_up, closing, notes
        if closing:
            report.status = "dead" if closing.grave else "survived"
        return report
