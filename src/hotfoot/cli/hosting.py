"""Starting encounters, and serving them."""

import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from hotfoot.cli.console import Line, say, say_json, table_at, warn
from hotfoot.cli.links import Seating, open_browser
from hotfoot.cli.options import AsJson, Db, InCampaign, RequestId, VaultDir
from hotfoot.files.text import encoding_warnings, read_file, with_warnings
from hotfoot.games import samples
from hotfoot.table.snapshot import Snapshot
from hotfoot.table.table import Table

if TYPE_CHECKING:
    from hotfoot.web.server import Server

DEFAULT_PORT = 8765

app = typer.Typer()

Port = Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="The port to listen on; 0 picks a free one.")]
Lan = Annotated[bool, typer.Option("--lan", help="Let phones on your network join.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open the table in a browser.")]


def _listen(
    port: int, lan: bool, bind: str | None = None, url: str | None = None, vault: str | None = None
) -> "Server":
    from hotfoot.web.server import listen

    return listen(port, lan, bind, url, vault)


def _future_url(port: int, lan: bool) -> str:
    from hotfoot.web.lan import lan_address

    return f"http://{lan_address() if lan else '127.0.0.1'}:{port}"


def _serve_command(url: str, lan: bool) -> str:
    """The command that makes links to `url` work."""
    port = int(url.rpartition(":")[2])
    return "hotfoot serve" + ("" if port == DEFAULT_PORT else f" --port {port}") + (" --lan" if lan else "")


def _welcome(server: "Server", seatings: list[Seating], host_token: str, lan: bool, as_json: bool) -> None:
    if as_json:
        seats = (seatings[0].tokens if seatings else {}) | {"host": host_token}
        links = {seat: server.link(token) for seat, token in seats.items()}
        encounters = [{"id": s.id, "name": s.name, "links": s.links, "seats": s.tokens} for s in seatings]
        urls = {"url": server.url, "local_url": server.local_url}
        say_json(urls | {"links": links, "seats": seats, "encounters": encounters})
        return
    lines: list[Line] = [line for seating in seatings for line in (*seating.lines(), "")]
    say([*lines, f"Host link, which creates encounters: {server.link(host_token)}"])
    if lan and seatings:
        seatings[0].show_qr_code()
    if others := [choice for choice in server.site.choices() if choice.ip != server.site.address]:
        listing = ", ".join(f"{choice.ip} ({choice.adapter})" for choice in others)
        say(["", f"If phones cannot reach {server.site.address}, pick another address under Seats: {listing}."])
    reach = "Phones on your network can join." if lan else "Only this computer can join; add --lan for phones."
    if server.site.proxied:
        reach = f"Point the proxy for {server.url} at {server.local_url}."
    if seatings:
        say(["", f"To carry on later with the same links: {_serve_command(server.url, lan)}"])
    say(["", f"{reach} Press Ctrl+C to stop: every step is already saved."])


def _serve(
    server: "Server",
    table: Table,
    snapshots: list[Snapshot],
    db: str | None,
    *,
    lan: bool,
    as_json: bool = False,
    browser: bool = False,
    workers: int = 1,
) -> None:

    from hotfoot.cli.server_discovery import Address, announced

    seatings = [Seating.of(table, snapshot, server.url) for snapshot in snapshots]
    with announced(Address(server.url, lan), db), suppress(KeyboardInterrupt):
        _welcome(server, seatings, table.host_token(), lan, as_json)
        if browser:
            open_browser(f"{server.link(table.host_token())}?to={seatings[0].id}")
        server.run(db=db, workers=workers)


@app.command()
def demo(
    port: Port = DEFAULT_PORT, lan: Lan = False, no_browser: NoBrowser = False, as_json: AsJson = False, db: Db = None
) -> None:
    """Serve the sample encounters. A restart keeps them and their links."""
    from hotfoot.table.samples import open_sample

    server = _listen(port, lan)
    with table_at(db) as table:
        snapshots = [open_sample(table, id_) for id_ in samples()]
        _serve(server, table, snapshots, db, lan=lan, as_json=as_json, browser=not no_browser)


@app.command()
def serve(
    port: Port = DEFAULT_PORT,
    lan: Lan = False,
    workers: Annotated[int, typer.Option(min=1, max=64, metavar="N", help="How many processes serve.")] = 1,
    url: Annotated[
        str | None, typer.Option("--url", metavar="URL", help="Where players reach your HTTPS proxy or tunnel.")
    ] = None,
    bind: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="The IP address to listen on, in place of 127.0.0.1.")
    ] = None,
    vault: VaultDir = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Serve every saved encounter, and the vault."""
    server = _listen(port, lan, bind, url, vault)
    with table_at(db) as table:
        _serve(server, table, [], db, lan=server.site.lan or server.site.proxied, as_json=as_json, workers=workers)


@app.command()
def new(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A scenario, in YAML or JSON.")],
    campaign: InCampaign = None,
    request_id: RequestId = None,
    port: Port = DEFAULT_PORT,
    lan: Lan = False,
    no_browser: NoBrowser = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Start an encounter from a scenario file, and print its links.

    At a terminal, with no server running, it goes on to serve the encounter.
    """
    from hotfoot.cli.server_discovery import running
    from hotfoot.sheets.scenario import MAX_SAVED_BYTES
    from hotfoot.table.importing import start

    source = read_file(file, MAX_SAVED_BYTES)
    warn(warnings := encoding_warnings(source, file))
    address = running(db)
    interactive = not as_json and sys.stdin.isatty() and sys.stdout.isatty()
    # These come first, so that a port in use or a missing network creates nothing.
    server = _listen(port, lan) if interactive and address is None else None
    url = "" if as_json or server or address else _future_url(port or DEFAULT_PORT, lan)
    with table_at(db) as table:
        snapshot = start(table, source, file, campaign, request_id=request_id)
        warn((created := table.created(snapshot)).get("warnings", []))
        if as_json:
            say_json(with_warnings(created, warnings))
        elif server:
            _serve(server, table, [snapshot], db, lan=lan, browser=not no_browser)
        elif address:
            seating = Seating.of(table, snapshot, address.url)
            say(seating.lines())
            if address.lan:
                seating.show_qr_code()
            elif lan:
                say(["", "The running server is for this computer only. For phones, restart it with --lan."])
        else:
            seating, command = Seating.of(table, snapshot, url), _serve_command(url, lan)
            say([*seating.lines(), "", f"No server is running. Run `{command}`, and these links will work."])
