"""Keeping games safe: a backup, a restore, and a move to another database."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from hotfoot.cli.console import report
from hotfoot.cli.options import AsJson, Db
from hotfoot.core.refusal import Refusal
from hotfoot.core.words import counted
from hotfoot.table.store.backup import Copied, back_up, copy_into, open_backup
from hotfoot.table.store.database import Database, chosen_url, open_database

app = typer.Typer()

Replace = Annotated[bool, typer.Option("--replace", help="Back up the games that are there, then replace them.")]


def _report(copied: Copied, as_json: bool, verb: str, *then: str) -> None:
    counts = {table: copied.rows[table] for table in ("campaigns", "encounters", "steps")}
    what = ", ".join(counted(count, table.removesuffix("s")) for table, count in counts.items())
    kept = [f"What was there before is kept in {copied.kept}."] if copied.kept else []
    fresh = [f"{counted(copied.resealed, 'encounter')} in play got newly sealed dice."] if copied.resealed else []
    result = counts | {"to": copied.target, "kept": copied.kept and str(copied.kept)}
    report(result, as_json, lambda _: [f"{verb} {what} to {copied.target}.", *kept, *fresh, *then])


def _must_be_stopped(url: str | None) -> None:

    from hotfoot.cli.server_discovery import running_on

    if address := running_on(url):
        raise Refusal("server_running", f"The server at {address.url} is playing on these games. Stop it first.")


def _source(url: str | None) -> closing[Database]:
    """An empty database is refused, since it probably means a mistaken address and must not replace any games."""

    source = open_database(url)
    if not source.run("SELECT 1 FROM campaigns LIMIT 1"):
        source.close()
        raise Refusal("no_games", f"There are no games in {source.name}.")
    return closing(source)


@app.command()
def backup(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A new file, or an earlier backup to replace.")],
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Save every campaign and encounter to one file. Play can go on meanwhile."""

    with _source(chosen_url(db)) as source:
        _report(back_up(source, Path(file).expanduser()), as_json, "Backed up")


@app.command()
def restore(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A file from `hotfoot backup`.")],
    replace: Replace = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Bring back the games in a backup, with their links."""

    _must_be_stopped(url := chosen_url(db))
    with closing(open_backup(Path(file).expanduser())) as source:
        _report(copy_into(url, source, replace), as_json, "Restored")


@app.command()
def move(
    from_: Annotated[str | None, typer.Option("--from", metavar="URL", help="By default, the data folder.")] = None,
    to: Annotated[str | None, typer.Option(metavar="URL", help="By default, the data folder.")] = None,
    replace: Replace = False,
    as_json: AsJson = False,
) -> None:
    """Copy every game between the data folder and PostgreSQL, with its links. The source is left as it was."""

    from_, to = ((url or "").strip() or None for url in (from_, to))
    if from_ == to:
        raise Refusal("usage", "Name the other database with --to or --from. See `hotfoot move --help`.")
    for url in (from_, to):
        _must_be_stopped(url)
    then = "give Hotfoot that URL, with --db or HOTFOOT_DB" if to else "run Hotfoot without --db or HOTFOOT_DB"
    with _source(from_) as source:
        _report(copy_into(to, source, replace), as_json, "Copied", f"To play on there, {then}.")
