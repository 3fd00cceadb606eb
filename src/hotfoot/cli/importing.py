"""Bringing in characters, or an exported encounter."""

import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from hotfoot.cli.console import Line, report, styled, table_at, warn
from hotfoot.cli.options import AsJson, Db, InCampaign
from hotfoot.core.seat import GM
from hotfoot.core.shapes import Json
from hotfoot.core.words import counted, isolated
from hotfoot.files.text import encoding_warnings, must_fit, read_file, with_warnings
from hotfoot.table.log.export import MAX_EXPORT_BYTES
from hotfoot.table.snapshot import Snapshot

app = typer.Typer()


def _numbers(sheet: Json) -> str:
    return ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in sheet.items() if type(value) is int)


def _character_lines(result: Json) -> Iterator[Line]:
    for sheet in result["characters"]:
        yield [styled(isolated(sheet["name"]), "bold"), f"  {_numbers(sheet)}"]
        if skills := sheet.get("skills"):
            yield f"  Skills: {_numbers(skills)}"
        if weapons := sheet.get("weapons"):
            yield f"  Weapons: {', '.join(weapon['name'] for weapon in weapons)}"
    yield from (styled(f"Warning: {warning}", "yellow") for warning in result["warnings"])
    if "campaign" in result:
        yield f"Added {counted(len(result['ids']), 'character')} to the campaign {result['campaign']}."
        yield f"Pass --campaign {result['campaign']} to add more, or open it from the host link."
    else:
        yield "Nothing was saved."


def _encounter_lines(result: Json) -> Iterator[Line]:
    told = f"{isolated(result['name'])}, a {result['kind']} of {counted(result['seq'], 'step')}"
    yield f"Imported {told}, as {result['id']}." if "seats" in result else f"{told}, is sound. Nothing was saved."
    if result.get("copy"):
        yield "It is a copy to look at: the players stay where they are, and nothing in it reaches the roster."


@app.command("import")
def import_(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Characters or an export; - for standard input.")],
    campaign: InCampaign = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would come in, and save nothing.")] = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Import characters (Chi War, Dhole's House, stat blocks), or an exported encounter."""
    from hotfoot.table.importing import enrol, exported_steps, is_export

    name = "The input" if file == "-" else file
    source = sys.stdin.buffer.read(MAX_EXPORT_BYTES + 1) if file == "-" else read_file(file, MAX_EXPORT_BYTES)
    must_fit(len(source), MAX_EXPORT_BYTES, name)
    with table_at(db) as table:
        if not is_export(source, name):
            report(enrol(table, source, name, campaign, dry_run), as_json, _character_lines)
            return
        warn(warnings := encoding_warnings(source, name))
        steps = exported_steps(source, name)
        result = (
            dict(Snapshot("", steps[-1]).view(GM)) if dry_run else table.created(table.add(steps, campaign=campaign))
        )
        report(with_warnings(result, warnings), as_json, _encounter_lines)
