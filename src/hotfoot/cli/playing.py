"""Looking at an encounter, and acting in it."""

from typing import Annotated

import typer

from hotfoot.cli.console import json_argument, report, table_at
from hotfoot.cli.options import As, AsJson, Db, Id, RequestId
from hotfoot.cli.wording import view_lines
from hotfoot.core.refusal import BadInput
from hotfoot.core.seat import GM
from hotfoot.core.shapes import Json, Shape
from hotfoot.table import commands

app = typer.Typer()

ExpectedSeq = Annotated[int | None, typer.Option(help="Refuse unless the encounter is still at this step.")]


def _act(db: str | None, id_: str, as_: str, command: object, request_id: str | None, seq: int | None) -> Json:
    try:
        Shape[str | None](commands.RequestId | None).read(request_id)
    except BadInput as refusal:
        raise BadInput(refusal.code, f"--request-id {refusal.problem}") from None
    with table_at(db) as table:
        seat = table.seat(table.head(id_), as_)
        return table.do(id_, seat, command, request_id, seq).result(seat)


@app.command()
def show(id_: Id, as_: As = "gm", as_json: AsJson = False, db: Db = None) -> None:
    """Show an encounter as one seat sees it."""
    with table_at(db) as table:
        head = table.head(id_)
        report(dict(head.view(table.seat(head, as_))), as_json, view_lines)


@app.command()
def do(
    id_: Id,
    command: Annotated[str, typer.Argument(metavar="COMMAND_JSON", help="The command, or - for standard input.")],
    as_: As = "gm",
    request_id: RequestId = None,
    expected_seq: ExpectedSeq = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Run one command.

    `hotfoot show ID` lists those on offer. For example: hotfoot do ID '{"type": "end"}'
    """
    parsed = json_argument(command, commands.MAX_COMMAND_BYTES, "The command")
    report(_act(db, id_, as_, parsed, request_id, expected_seq), as_json, view_lines)


@app.command()
def undo(
    id_: Id,
    as_: As = "gm",
    request_id: RequestId = None,
    expected_seq: ExpectedSeq = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Take back the last command. It stays in the log."""
    report(_act(db, id_, as_, {"type": "undo"}, request_id, expected_seq), as_json, view_lines)


@app.command("next")
def next_(
    id_: Id,
    kind: Annotated[str, typer.Option("--kind", metavar="KIND", help="Another kind of encounter of the same system.")],
    request_id: RequestId = None,
    expected_seq: ExpectedSeq = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """End an encounter, and start the next with the same people and links. Run again, it gives the same one."""
    from hotfoot.table.sequels import go_on

    with table_at(db) as table:
        report(table.created(go_on(table, id_, GM, kind, expected_seq)), as_json, view_lines)
