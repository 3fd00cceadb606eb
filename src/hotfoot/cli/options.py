"""The arguments and options that many commands take."""

from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Db = Annotated[str | None, typer.Option("--db", metavar="URL", help="PostgreSQL, in place of the data folder.")]
Id = Annotated[str, typer.Argument(metavar="ID", help="An encounter, as `hotfoot list` shows it.")]
As = Annotated[str, typer.Option("--as", metavar="SEAT", help="gm, ai, spectator, or a player character's id.")]
InCampaign = Annotated[
    str | None, typer.Option("--campaign", metavar="ID", help="A campaign, as `hotfoot list` shows it.")
]
VaultDir = Annotated[
    str | None,
    typer.Option("--vault", metavar="DIR", help="By default this folder if it is a vault, else the data folder's."),
]
RequestId = Annotated[str | None, typer.Option(help="Sent again, the same id gives the first result and acts once.")]
