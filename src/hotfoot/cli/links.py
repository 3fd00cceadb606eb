"""Handing out seats: links, a QR code, and the game master's browser."""

import io
import os
import sys
import threading
import webbrowser
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import typer

from hotfoot.cli.console import Line, columns, say, styled
from hotfoot.core.words import isolated
from hotfoot.table.campaigns import JOIN
from hotfoot.table.snapshot import Snapshot
from hotfoot.table.table import Table

_TEXT_BROWSERS = ("www-browser", "links", "links2", "elinks", "lynx", "w3m", "browsh")


def link(url: str, token: str) -> str:
    return f"{url}/s/{token}"


@dataclass(frozen=True, slots=True)
class Seating:
    """One encounter's seats, at one server's address."""

    id: str
    name: str
    players: dict[str, str]
    tokens: dict[str, str]
    url: str
    join: str  # the link from which players claim their characters

    @classmethod
    def of(cls, table: Table, snapshot: Snapshot, url: str) -> "Seating":
        join = link(url, table.store.seats(table.store.encounter(snapshot.encounter).campaign)[JOIN])
        players = snapshot.players
        return cls(snapshot.encounter, snapshot.name, players, table.seats(snapshot), url, join)

    @property
    def links(self) -> dict[str, str]:
        return {seat: link(self.url, token) for seat, token in self.tokens.items()}

    @property
    def labels(self) -> dict[str, str]:
        players = {seat: isolated(name) for seat, name in self.players.items()}
        return {"gm": "Game master", **players, "spectator": "Spectator (TV)"}

    def lines(self) -> Iterator[Line]:
        yield [styled(self.name, "bold"), f"  ({self.id})"]
        links = self.links
        first, *others = columns([("", label, links[seat]) for seat, label in self.labels.items()])
        yield styled(first, "bold")
        yield from others

    def show_qr_code(self) -> None:
        """Shows the join link and never the game master's, because anyone who sees the screen can scan it."""
        import segno

        say(["", f"Players scan this, and pick their character: {self.join}"])
        drawing = io.StringIO()
        has_blocks = "▀▄█".encode(sys.stdout.encoding, "ignore").decode(sys.stdout.encoding) == "▀▄█"
        segno.make_qr(self.join).terminal(drawing, border=2, compact=has_blocks)
        if has_blocks:  # the blocks are the light squares, whatever the terminal's own colours
            say(styled(row, "bright_white on black") for row in drawing.getvalue().splitlines())
        else:
            typer.echo(drawing.getvalue(), sys.stdout, color=True)


def open_browser(url: str) -> None:
    """Does nothing where the only browser would take over the terminal."""
    desktop = sys.platform in ("darwin", "win32") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    if not desktop:
        return
    try:
        browser = webbrowser.get()
    except webbrowser.Error:
        return
    if not any(Path(word).name in _TEXT_BROWSERS for word in browser.name.split()):
        # Some launchers return only when the browser closes.
        threading.Thread(target=browser.open, args=(url,), daemon=True).start()
