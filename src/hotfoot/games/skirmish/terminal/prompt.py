"""Playing Skirmish at a prompt. The vault is held only while a turn is written, never while a person thinks."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace

from hotfoot.cli.console import say, styled, warn
from hotfoot.core.refusal import Refusal
from hotfoot.core.shapes import Json
from hotfoot.games.skirmish import camp, solo
from hotfoot.games.skirmish.characters import living
from hotfoot.games.skirmish.engine import Skirmish
from hotfoot.games.skirmish.expedition import current
from hotfoot.games.skirmish.home import make_vault, open_vault, vault_folder
from hotfoot.games.skirmish.odds import odds_of
from hotfoot.games.skirmish.summary import inventory_of, leads_of, places, plain, told
from hotfoot.games.skirmish.tables import TIERS, Lang
from hotfoot.games.skirmish.terminal.screen import Screen, wrapped
from hotfoot.games.skirmish.terminal.wishes import Destination, command_in, destination_of
from hotfoot.games.skirmish.trade import ERRANDS
from hotfoot.games.skirmish.vault.vault import Vault

_YES = ("y", "yes", "是", "好", "要")
_NO = ("n", "no", "否", "不", "不要")
_QUIT = ("q", "quit", "exit", "退出")
_REST = ("rest", "休息")
#: Refusals after which the player may simply try again.
_RETRIED = ("unclear_action", "too_long", "bad_value", "vault_busy", "not_carried", "no_use", "impossible_action")


@dataclass(frozen=True)
class Setting:
    """How an outing starts."""

    tier: str
    sealed: bool = False
    generate: bool = False
    lead: str | None = None


def _ask(prompt: str) -> str | None:
    """None when the input has run out."""
    try:
        answer = input(f"{prompt} ")
    except EOFError:
        say([""])
        return None
    except UnicodeDecodeError:
        return "?"
    if not sys.stdin.isatty():  # nothing has echoed it
        say([answer])
    return answer.strip("\ufeff").strip()


@contextmanager
def open_with_warnings(named: str | None) -> Iterator[Vault]:
    """Opens the vault, and afterwards warns of each card that is not Unicode, or was left out as broken."""
    with open_vault(named) as vault:
        yield vault
    warn(warning for warnings in vault.warnings.values() for warning in warnings)
    warn(vault.passed_over)


def _show_refusal(refusal: Refusal) -> None:
    say(styled(line, "yellow") for line in wrapped(refusal.message))


class Terminal:
    def __init__(self, vault: str | None) -> None:
        self.vault = vault
        self.lang: Lang = "zh" if os.environ.get("LANG", "").startswith("zh") else "en"
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401 (gives `input` line editing)

    @property
    def screen(self) -> Screen:
        return Screen(self.lang)

    def _agrees(self, key: str, by_default: bool = True, **values: object) -> bool:
        keys = self.screen.said("yes_by_default" if by_default else "no_by_default")
        *lead, prompt = wrapped(f"{self.screen.said(key, **values)} {keys}")
        say(lead)
        answer = _ask(prompt)
        while sys.stdin.isatty() and answer and answer.lower() not in (*_YES, *_NO, *_QUIT):
            answer = _ask(prompt)
        return answer is not None and (answer.lower() in _YES or (by_default and not answer))

    def _roll_character(self) -> None:
        while True:
            name = _ask(self.screen.said("ask_name")) if sys.stdin.isatty() else None
            try:
                with open_vault(self.vault) as vault:
                    say(["", *self.screen.character(plain(camp.new_character(vault, name or None)))])
                return
            except Refusal as refusal:
                if not name or refusal.code not in _RETRIED:
                    raise
                say([refusal.message])

    def _start(self, location: str, how: Setting) -> Json:
        """Offers whatever is missing, until the outing can start."""
        while True:
            try:
                with open_with_warnings(self.vault) as vault:
                    self.lang = vault.lang
                    return told(vault, solo.begin(vault, location, **asdict(how)))
            except Refusal as refusal:
                if refusal.code == "no_vault" and self._agrees("offer_vault", vault=vault_folder(self.vault)):
                    say(wrapped(self.screen.said("made", **make_vault(self.vault, self.lang))))
                elif refusal.code == "no_character" and self._agrees("offer_character"):
                    self._roll_character()
                elif refusal.code == "unknown_location" and self._wants_it_made(refusal):
                    how = replace(how, generate=True)
                else:
                    raise

    def _wants_it_made(self, missing: Refusal) -> bool:
        return self._agrees("offer_location", False, problem=missing.problem)

    def _is_meant(self, action: str, seen: str) -> bool:
        """Shows how typed text was read, before any die is rolled, and asks if that is in doubt."""
        with open_vault(self.vault) as vault:
            reading = solo.read(vault, action, seen)
            if isinstance(reading, solo.Answer):
                say(wrapped(reading.text))
                return False
            odds = odds_of(Skirmish(vault).situation, reading.choice) if reading.gloss else None
        if odds is None:
            return True
        say(styled(line, "yellow") for line in wrapped(reading.doubt) if line)
        say([*wrapped(self.screen.said("read_as", gloss=reading.gloss)), *self.screen.odds(odds)])
        return not reading.needs_asking or self._agrees("go_ahead", False)

    def _take_turn(self, report: Json, action: str) -> Json:
        """Gives how things then stand."""
        seen = solo.moment_of(report["expedition"], report["turn"])
        if action.lower() in _REST and TIERS[report["tier"]].retreat:
            if self._agrees("offer_retreat", False):
                self._rest()
                return report | {"status": "retreated"}
        elif self._is_meant(action, seen):
            with open_vault(self.vault) as vault:
                report = told(vault, solo.take_turn(vault, action, sure=True, seen=seen))
            say([*self.screen.turn(report | {"read_as": ""}), ""])
        return report

    def _caught_up(self, report: Json) -> Json:
        """How things stand after play has gone on in a browser or another terminal."""
        with open_vault(self.vault) as vault:
            if current(vault) is None:
                return report | {"status": "survived" if living(vault) else "dead"}
            report = told(vault, solo.resume(vault))
        say(self.screen.turn(report))
        return report

    def _play(self, report: Json) -> Json:
        """Until the outing ends, or the player leaves."""
        say(self.screen.turn(report))
        if report["status"] == "in-progress":
            say(["", *(styled(line, "dim") for line in wrapped(self.screen.said("how")))])
        while report["status"] == "in-progress":
            action = _ask("›")
            if action is None or action.lower() in _QUIT:
                say([self.screen.said("paused")])
                break
            try:
                report = self._take_turn(report, action)
            except Refusal as refusal:
                if refusal.code not in (*_RETRIED, "turn_over"):
                    raise
                _show_refusal(refusal)
                report = self._caught_up(report) if refusal.code == "turn_over" else report
        return report

    def _rest(self, location: str | None = None) -> None:
        with open_vault(self.vault) as vault:
            say(self.screen.rested(plain(camp.rest(vault, location))))

    def _destinations(self) -> list[Destination]:
        """Lists the places and then the leads, by number."""
        with open_with_warnings(self.vault) as vault:
            listed, leads, inventory = places(vault), leads_of(vault), inventory_of(vault)
        known = [Destination(place["slug"], place["name"]) for place in listed]
        say([*self.screen.places(listed, numbered=True), "", *self.screen.leads(leads, len(known) + 1)])
        known += [Destination(lead["location"], lead["place"], lead["rumor"]) for lead in leads["leads"]]
        if inventory["knacks"]:
            say(["", *self.screen.knacks(inventory)])
        return known

    def _errand(self, word: str, thing: str) -> None:
        screen = self.screen
        with open_vault(self.vault) as vault:
            if word == "leads":
                say(screen.leads(leads_of(vault)))
            elif thing and word in ERRANDS:
                say(screen.done(plain(ERRANDS[word](vault, thing))))
            else:
                say({"buy": screen.wares, "learn": screen.knacks}.get(word, screen.inventory)(inventory_of(vault)))

    def _next(self, report: Json, sealed: bool) -> Json | None:
        """The answer to "What next?": another outing, or None."""
        if report["status"] == "dead":
            if not self._agrees("offer_heir", False):
                return None
            self._roll_character()
        known = self._destinations()
        while True:
            say(["", *(styled(line, "dim") for line in wrapped(self.screen.said("onward")))])
            wish = _ask("›")
            if not wish or wish.lower() in _QUIT:
                return None
            word, rest = command_in(wish)
            try:
                if word == "rest":
                    self._rest(self._found(rest, known).slug if rest else None)
                elif not word or word in TIERS:
                    place = self._found(rest, known)
                    return self._start(place.slug, Setting(word or "skirmish", sealed, lead=place.rumor))
                elif word != "help":
                    self._errand(word, rest)
            except Refusal as refusal:
                if refusal.code != "unknown_location" or word == "rest":  # the offer to make it has said so
                    _show_refusal(refusal)

    def _found(self, wish: str, known: list[Destination]) -> Destination:
        if place := destination_of(wish, known):
            return place
        if wish.isdigit() or not wish:
            raise Refusal("bad_value", self.screen.said("no_such_number", count=len(known)))
        return Destination(wish, wish)

    def _play_on(self, report: Json | None, sealed: bool) -> None:
        try:
            while report:
                report = self._play(report)
                goes_on = report["status"] != "in-progress" and sys.stdin.isatty()
                report = self._next(report, sealed) if goes_on else None
        except KeyboardInterrupt:
            say(["", self.screen.said("paused") if report and report["status"] == "in-progress" else ""])
            raise

    def set_out(self, location: str, how: Setting) -> None:
        self._play_on(self._start(location, how), how.sealed)

    def resume(self) -> None:
        with open_with_warnings(self.vault) as vault:
            self.lang = vault.lang
            is_sealed = bool((found := current(vault)) and found.card.text("seal"))
            report = told(vault, solo.resume(vault))
        self._play_on(report, is_sealed)
