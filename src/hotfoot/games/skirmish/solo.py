"""An outing that the built-in game master runs."""

from dataclasses import dataclass

from hotfoot.core.refusal import Refusal, Stale
from hotfoot.games.skirmish import master
from hotfoot.games.skirmish.answers import answer
from hotfoot.games.skirmish.engine import Skirmish
from hotfoot.games.skirmish.expedition import current
from hotfoot.games.skirmish.gear import in_pack
from hotfoot.games.skirmish.master.parsing import is_question, normalised
from hotfoot.games.skirmish.outing import Report
from hotfoot.games.skirmish.starting import look, start
from hotfoot.games.skirmish.tables import TIERS
from hotfoot.games.skirmish.vault.text import without_controls
from hotfoot.games.skirmish.vault.vault import Vault
from hotfoot.games.skirmish.words import said
from hotfoot.games.skirmish.world import wanted_slug

MAX_ACTION = 500


@dataclass(frozen=True)
class Answer:
    text: str


def begin(
    vault: Vault,
    location: str,
    *,
    tier: str = "skirmish",
    sealed: bool = False,
    generate: bool = False,
    lead: str | None = None,
) -> Report:
    new_place = master.invent_place(wanted_slug(location), vault.lang, vault.head) if generate else None
    situation = look(vault, location, new_place, TIERS[tier], lead)
    return start(vault, situation, master.open_scene(situation), sealed)


def moment_of(expedition: str, turns_played: int) -> str:
    """Names a point in play, so that what was typed for one turn is never played on another."""
    return f"{expedition}:{turns_played}"


def _taken_up(vault: Vault, seen: str | None) -> Skirmish:
    found = current(vault) if seen else None
    if seen and (found is None or seen != moment_of(found.card.slug, found.standing.turns)):
        raise Stale("turn_over", said(vault.lang, "moved_on"))
    return Skirmish(vault)


def _finish(outing: Skirmish) -> Report:
    declared = outing.declared
    assert declared
    return outing.narrate(master.narrate(outing.situation, declared.declaration, declared.verdict))


def _read(outing: Skirmish, text: str) -> master.Reading | Answer:
    if len(text) > MAX_ACTION:
        raise Refusal("too_long", f"Say what you do in {MAX_ACTION} characters or fewer.")
    text = without_controls(text.encode(errors="replace").decode())
    return master.judge(outing.situation, text) or Answer(answer(outing, text))


def read(vault: Vault, text: str, seen: str | None = None) -> master.Reading | Answer:
    """How the text would be played, or the answer to it. Nothing is rolled."""
    return _read(_taken_up(vault, seen), text)


def take_turn(vault: Vault, text: str, *, sure: bool = False, seen: str | None = None) -> Report | Answer:
    """A doubtful reading is played only if the player is `sure`. A turn that was rolled already is finished instead."""
    outing = _taken_up(vault, seen)
    if outing.declared and not is_question(normalised(text)):
        report = _finish(outing)
        report.notes.append(said(vault.lang, "declared"))
        return report
    reading = _read(outing, text)
    if isinstance(reading, Answer):
        return reading
    if reading.doubt and not sure:
        problem = f"{reading.doubt} {said(vault.lang, 'read_as', gloss=reading.gloss)}"
        raise Refusal("unclear_action", problem, hint=said(vault.lang, "if_sure"))
    outing.declare(reading.choice.declaration)
    report = _finish(outing)
    report.read_as = reading.gloss
    return report


def use_in_play(vault: Vault, item: str) -> Report | Answer:
    """Spends the turn on an item, as typing its use would."""
    return take_turn(vault, said(vault.lang, "use_item", item=in_pack(Skirmish(vault).situation.pack, item).name))


def as_it_stands(outing: Skirmish) -> Report:
    report = outing.report()
    report.options = [choice.text for choice in master.choices(outing.situation)]
    return report


def resume(vault: Vault) -> Report:
    """Finishes a turn that was interrupted, with the same dice; otherwise says how things stand."""
    outing = Skirmish(vault)
    return _finish(outing) if outing.declared else as_it_stands(outing)
