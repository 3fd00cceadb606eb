"""A skirmish that the built-in game master runs."""

from hotfoot.core.refusal import Refusal
from hotfoot.games.skirmish import master
from hotfoot.games.skirmish.engine import Report, Skirmish, look, start
from hotfoot.games.skirmish.vault.text import without_controls
from hotfoot.games.skirmish.vault.vault import Vault
from hotfoot.games.skirmish.words import said
from hotfoot.games.skirmish.world import wanted_slug

MAX_ACTION = 500


def begin(vault: Vault, location: str, *, sealed: bool = False, generate: bool = False) -> Report:
    new_place = master.invent_place(wanted_slug(location), vault.lang, vault.head) if generate else None
    situation = look(vault, location, new_place)
    return start(vault, situation, master.open_scene(situation), sealed)


def _finish(skirmish: Skirmish) -> Report:
    declared = skirmish.declared
    assert declared
    return skirmish.narrate(master.narrate(skirmish.situation, declared.declaration, declared.verdict))


def take_turn(vault: Vault, text: str) -> Report:
    """If a turn was declared and never written, that one is finished instead."""
    skirmish = Skirmish(vault)
    if skirmish.declared:
        report = _finish(skirmish)
        report.notes.append(said(vault.lang, "declared"))
        return report
    if len(text) > MAX_ACTION:
        raise Refusal("too_long", f"Say what you do in {MAX_ACTION} characters or fewer.")
    skirmish.declare(master.judge(skirmish.situation, without_controls(text.encode(errors="replace").decode())))
    return _finish(skirmish)


def resume(vault: Vault) -> Report:
    """Finishes a turn that was interrupted, with the same dice; otherwise says how things stand."""
    skirmish = Skirmish(vault)
    if skirmish.declared:
        return _finish(skirmish)
    report = skirmish.report()
    report.options = [choice.text for choice in master.choices(skirmish.situation)]
    return report
