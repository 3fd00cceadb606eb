"""Playing Skirmish at a prompt. The vault is held only while a turn is written, never while a person thinks."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from unicodedata import normalize

from hotfoot.cli.console import say, styled, warn
from hotfoot.core.refusal import Refusal
from hotfoot.core.shapes import Json
from hotfoot.games.skirmish import camp, solo
from hotfoot.games.skirmish.gm_protocol import Lang
from hotfoot.games.skirmish.home import make_vault, open_vault, vault_folder
from hotfoot.games.skirmish.summary import places, plain, told
from hotfoot.games.skirmish.terminal.screen import Screen, wrapped
from hotfoot.games.skirmish.vault.vault import Vault

_YES = ("y", "yes", "是", "好", "要")
_QUIT = ("q", "quit", "exit", "退出")
_REST = ("rest", "休息")
#: Refusals after which the player may simply try again.
_RETRIED = ("unclear_action", "too_long", "bad_value", "vault_busy")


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
    """Opens the vault, and afterwards warns of each card that was read and is not Unicode."""
    with open_vault(named) as vault:
        yield vault
    warn(warning for warnings in vault.warnings.values() for warning in warnings)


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

    def _start(self, location: str, sealed: bool, generate: bool) -> Json:
        """Offers whatever is missing, until the skirmish can start."""
        while True:
            try:
                with open_with_warnings(self.vault) as vault:
                    self.lang = vault.lang
                    return told(vault, solo.begin(vault, location, sealed=sealed, generate=generate))
            except Refusal as refusal:
                if refusal.code == "no_vault" and self._agrees("offer_vault", vault=vault_folder(self.vault)):
                    say(wrapped(self.screen.said("made", **make_vault(self.vault, self.lang))))
                elif refusal.code == "no_character" and self._agrees("offer_character"):
                    self._roll_character()
                elif refusal.code == "unknown_location" and self._wants_it_made(refusal):
                    generate = True
                else:
                    raise

    def _wants_it_made(self, missing: Refusal) -> bool:
        return self._agrees("offer_location", False, problem=missing.problem)

    def _play(self, report: Json) -> Json:
        """Until the skirmish ends, or the player leaves."""
        say(self.screen.turn(report))
        if report["status"] == "in-progress":
            say(["", styled(self.screen.said("how"), "dim")])
        while report["status"] == "in-progress":
            action = _ask("›")
            if action is None or action.lower() in _QUIT:
                say([self.screen.said("paused")])
                break
            try:
                with open_vault(self.vault) as vault:
                    report = told(vault, solo.take_turn(vault, action))
                say([*self.screen.turn(report), ""])
            except Refusal as refusal:
                if refusal.code not in _RETRIED:
                    raise
                _show_refusal(refusal)
        return report

    def _next(self, report: Json, sealed: bool) -> Json | None:
        """The answer to "What next?": another skirmish, or None."""
        if report["status"] == "dead":
            if not self._agrees("offer_heir", False):
                return None
            self._roll_character()
        with open_vault(self.vault) as vault:
            known = places(vault)
        say([*self.screen.places(known, numbered=True), "", styled(self.screen.said("onward"), "dim")])
        while (wish := _ask("›")) and wish.lower() not in _QUIT:
            try:
                if wish.lower() not in _REST:
                    return self._start(self._slug_of(wish, known), sealed, generate=False)
                with open_vault(self.vault) as vault:
                    say(self.screen.rested(plain(camp.rest(vault))))
            except Refusal as refusal:
                if refusal.code != "unknown_location":  # the offer to make it has said so
                    _show_refusal(refusal)
            say(["", styled(self.screen.said("onward"), "dim")])
        return None

    def _slug_of(self, wish: str, known: list[Json]) -> str:
        for number, place in enumerate(known, 1):
            if normalize("NFKC", wish).casefold() in (str(number), place["name"].casefold()):
                return str(place["slug"])
        if wish.isdigit():
            raise Refusal("bad_value", self.screen.said("no_such_number", count=len(known)))
        return wish

    def _play_on(self, report: Json | None, sealed: bool) -> None:
        try:
            while report:
                report = self._play(report)
                goes_on = report["status"] != "in-progress" and sys.stdin.isatty()
                report = self._next(report, sealed) if goes_on else None
        except KeyboardInterrupt:
            say(["", self.screen.said("paused") if report and report["status"] == "in-progress" else ""])
            raise

    def skirmish(self, location: str, *, sealed: bool, generate: bool) -> None:
        self._play_on(self._start(location, sealed, generate), sealed)

    def resume(self) -> None:
        with open_with_warnings(self.vault) as vault:
            self.lang = vault.lang
            report = told(vault, solo.resume(vault))
        self._play_on(report, sealed=False)
