"""The commands for an AI game master: its MCP server, its skills, and its tools for a host that has only a shell."""

import json
from contextlib import closing
from typing import Annotated

import typer

from hotfoot.cli.console import json_argument, report, table_at
from hotfoot.cli.options import AsJson, Db, InCampaign, VaultDir
from hotfoot.core.refusal import BadInput, quoted
from hotfoot.core.shapes import Json
from hotfoot.files.paths import path_of

EMBEDDED_PORT = 8766  # not the port of `hotfoot serve`, so that both can run

app = typer.Typer()

AsAi = Annotated[str, typer.Option("--as", metavar="ai", help="The tools have no other seat.")]


def must_be_ai(seat: str) -> None:
    if seat.strip().lower() != "ai":
        raise BadInput("unknown_seat", f"The only seat for this is ai, not {quoted(seat)}.")


def indented(result: Json) -> list[str]:
    return json.dumps(result, ensure_ascii=False, indent=1).splitlines()


@app.command()
def mcp(
    vault: VaultDir = None,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="For its own web table.")] = EMBEDDED_PORT,
    db: Db = None,
) -> None:
    """Serve an AI game master's tools over standard input and output."""
    from hotfoot.cli.embedded_server import EmbeddedServer
    from hotfoot.mcp.scope import Scope
    from hotfoot.mcp.server import serve_stdio

    with table_at(db) as table, closing(EmbeddedServer(port, db)) as server:
        serve_stdio(Scope(table, server.url, vault=vault))


@app.command("mcp-token")
def mcp_token(
    campaign: InCampaign = None,
    new: Annotated[bool, typer.Option("--new", help="Replace it, which shuts out whoever has the old one.")] = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Print an AI game master's token for /mcp: for one campaign, or for all of them and the vault."""
    with table_at(db) as table:
        token = table.ai_token(campaign, new)
        report({"token": token, "campaign": campaign}, as_json, lambda _: [token])


@app.command()
def skills(
    folder: Annotated[str, typer.Argument(metavar="DIR", help="Where your AI host looks for skills.")],
    force: Annotated[bool, typer.Option("--force", help="Replace any that differ.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write the Agent Skills, one for each game."""
    from hotfoot.mcp.skills import write_skills

    written = [str(path) for path in write_skills(path_of(folder).expanduser(), force)]
    report({"skills": written}, as_json, lambda _: written)


def _arguments(text: str) -> Json:
    from hotfoot.mcp.tool import MAX_ARGUMENT_BYTES

    arguments = json_argument(text, MAX_ARGUMENT_BYTES, "The call")
    if not isinstance(arguments, dict):
        raise BadInput("bad_value", f"The arguments must be a JSON object, not {quoted(arguments)}.")
    return arguments


@app.command()
def call(
    tool: Annotated[str | None, typer.Argument(metavar="[TOOL]", help="Left out, they are listed.")] = None,
    arguments: Annotated[str, typer.Argument(metavar="[JSON]", help="Its arguments, or - for standard input.")] = "{}",
    as_: AsAi = "ai",
    vault: VaultDir = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Call one of an AI game master's tools, without MCP.

    For example: hotfoot call briefing --as ai --json
    """
    from hotfoot.cli.server_discovery import running
    from hotfoot.mcp import tools
    from hotfoot.mcp.scope import Scope

    must_be_ai(as_)
    if tool is None:
        rows = [{"name": t.name, "description": t.description, "schema": t.schema} for t in tools.TOOLS.values()]
        report({"tools": rows}, as_json, lambda _: [f"{row['name']}: {row['description']}" for row in rows])
        return
    given = _arguments(arguments)
    with table_at(db) as table:
        scope = Scope(table, lambda: getattr(running(db), "url", None), vault=vault)
        report(tools.call(scope, tool, given), as_json, indented)
