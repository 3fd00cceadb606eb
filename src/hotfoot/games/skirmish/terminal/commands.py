"""The commands of Skirmish, the solo game. Each imports the engine itself, so that other commands do not load git."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hotfoot.cli.ai import indented, must_be_ai
from hotfoot.cli.console import report, say_json
from hotfoot.cli.options import AsJson, VaultDir
from hotfoot.core.refusal import BadInput, quoted
from hotfoot.core.shapes import Json

if TYPE_CHECKING:
    from hotfoot.games.skirmish.vault.vault import Vault

app = typer.Typer()
vault_app = typer.Typer(help="Make a vault for Skirmish.", no_args_is_help=False)
app.add_typer(vault_app, name="vault")

Location = typer.Argument(metavar="LOCATION", help="A location's slug, such as ember-pass.")
Item = typer.Argument(metavar="ITEM", help="Its name, a part of that, or its slug.")


@vault_app.command("init")
def init(
    folder: Annotated[str | None, typer.Argument(metavar="DIR", help="By default, `vault` in the data folder.")] = None,
    lang: Annotated[str, typer.Option(metavar="en|zh", help="The language of the cards and the story.")] = "en",
    as_json: AsJson = False,
) -> None:
    """Make a git repository with a starter world."""
    from hotfoot.games.skirmish.home import language, make_vault
    from hotfoot.games.skirmish.terminal.screen import Screen

    made = make_vault(folder, language(lang))
    report(made, as_json, Screen(made["lang"]).made)


@app.command("roll-character")
def roll_character(
    name: Annotated[str | None, typer.Option(help="Left out, the dice pick one.")] = None,
    vault: VaultDir = None,
    as_json: AsJson = False,
) -> None:
    """Roll a character. Only one is alive at a time."""
    from hotfoot.games.skirmish.camp import new_character
    from hotfoot.games.skirmish.summary import plain

    _show(vault, as_json, lambda opened: plain(new_character(opened, name)), "character")


def _add_outing(tier: str, summary: str) -> None:
    def set_out(
        location: Annotated[str, Location],
        sealed: Annotated[bool, typer.Option("--sealed", help="Use dice that cannot be foreseen.")] = False,
        generate: Annotated[bool, typer.Option("--generate", help="Make the location if it is missing.")] = False,
        lead: Annotated[
            str | None, typer.Option(metavar="RUMOR", help="Which to follow, if several lead there.")
        ] = None,
        as_: Annotated[str | None, typer.Option("--as", metavar="ai", help="Start it, sealed, for an AI.")] = None,
        vault: VaultDir = None,
        as_json: AsJson = False,
    ) -> None:
        from hotfoot.games.skirmish.solo import begin
        from hotfoot.games.skirmish.summary import told
        from hotfoot.games.skirmish.terminal.prompt import Setting, Terminal, open_with_warnings

        if as_ is not None:
            from hotfoot.games.skirmish.ai.replies import standing

            must_be_ai(as_)
            with open_with_warnings(vault) as opened:
                begin(opened, location, tier=tier, sealed=True, generate=generate, lead=lead)
                report(standing(opened), as_json, indented)
        elif as_json:
            with open_with_warnings(vault) as opened:
                say_json(told(opened, begin(opened, location, tier=tier, sealed=sealed, generate=generate, lead=lead)))
        else:
            Terminal(vault).set_out(location, Setting(tier, sealed, generate, lead))

    app.command(tier, help=f"{summary} With --json, only start it.")(set_out)


_add_outing("skirmish", "Play a skirmish of up to five turns.")
_add_outing("expedition", "Play an expedition of up to 15 turns, from which `rest` retreats.")
_add_outing("saga", "Play a saga of up to 40 turns, with no retreat.")


def _show(vault: str | None, as_json: bool, read: Callable[["Vault"], Json], shown: str) -> None:
    """Reports what `read` gives, with the method of `Screen` that `shown` names."""
    from hotfoot.games.skirmish.terminal.prompt import open_with_warnings
    from hotfoot.games.skirmish.terminal.screen import Screen

    with open_with_warnings(vault) as opened:
        report(read(opened), as_json, getattr(Screen(opened.lang), shown))


@app.command()
def turn(
    action: Annotated[list[str], typer.Argument(metavar="ACTION", help="What you do or ask, or an option's number.")],
    sure: Annotated[bool, typer.Option("--sure", help="Play it even if how it was read is in doubt.")] = False,
    vault: VaultDir = None,
    as_json: AsJson = False,
) -> None:
    """Play one turn of the outing in progress. A question is answered, and spends none."""
    from hotfoot.games.skirmish.solo import take_turn
    from hotfoot.games.skirmish.summary import told

    _show(vault, as_json, lambda opened: told(opened, take_turn(opened, " ".join(action), sure=sure)), "turn")


@app.command()
def leads(vault: VaultDir = None, as_json: AsJson = False) -> None:
    """Show the rumors that can be followed, and how each story stands."""
    from hotfoot.games.skirmish.summary import leads_of

    _show(vault, as_json, leads_of, "leads")


@app.command()
def inventory(vault: VaultDir = None, as_json: AsJson = False) -> None:
    """Show what the character carries and wears, and what the pedlar sells."""
    from hotfoot.games.skirmish.summary import inventory_of

    _show(vault, as_json, inventory_of, "inventory")


def _errand(name: str, words: list[str] | None, vault: str | None, as_json: bool, listing: str = "inventory") -> None:
    """With nothing named, it lists what there is to choose from."""
    from hotfoot.games.skirmish.summary import inventory_of, plain
    from hotfoot.games.skirmish.trade import ERRANDS

    if words:
        _show(vault, as_json, lambda opened: plain(ERRANDS[name](opened, " ".join(words))), "done")
    else:
        _show(vault, as_json, inventory_of, listing)


@app.command()
def equip(item: Annotated[list[str], Item], vault: VaultDir = None, as_json: AsJson = False) -> None:
    """Wear an item, in place of whatever is in its slot."""
    _errand("equip", item, vault, as_json)


@app.command()
def use(item: Annotated[list[str], Item], vault: VaultDir = None, as_json: AsJson = False) -> None:
    """Use an item, such as a potion. During an outing, that takes the turn."""
    from hotfoot.games.skirmish.expedition import current
    from hotfoot.games.skirmish.home import open_vault
    from hotfoot.games.skirmish.solo import use_in_play
    from hotfoot.games.skirmish.summary import told

    with open_vault(vault) as opened:
        is_in_play = current(opened) is not None
    if is_in_play:
        _show(vault, as_json, lambda opened: told(opened, use_in_play(opened, " ".join(item))), "turn")
    else:
        _errand("use", item, vault, as_json)


@app.command()
def buy(item: Annotated[list[str] | None, Item] = None, vault: VaultDir = None, as_json: AsJson = False) -> None:
    """Buy from the pedlar, between outings. With no item, show what is for sale."""
    _errand("buy", item, vault, as_json, "wares")


@app.command()
def sell(item: Annotated[list[str], Item], vault: VaultDir = None, as_json: AsJson = False) -> None:
    """Sell to the pedlar, between outings."""
    _errand("sell", item, vault, as_json)


@app.command()
def learn(
    knack: Annotated[list[str] | None, typer.Argument(metavar="KNACK", help="Left out, the choices are shown.")] = None,
    vault: VaultDir = None,
    as_json: AsJson = False,
) -> None:
    """Choose the knack that a new level brings."""
    _errand("learn", knack, vault, as_json, "knacks")


@app.command()
def scenes(
    file: Annotated[str | None, typer.Argument(metavar="FILE", help="Left out, all of the vault's own.")] = None,
    vault: VaultDir = None,
    as_json: AsJson = False,
) -> None:
    """Check scene files."""
    from hotfoot.games.skirmish.scenes.checking import check_file, check_vault
    from hotfoot.games.skirmish.terminal.screen import Screen

    if file is None:
        _show(vault, as_json, check_vault, "scenes")
    else:
        report(check_file(file), as_json, Screen("en").scenes)


@app.command()
def resume(vault: VaultDir = None, as_json: AsJson = False) -> None:
    """Go on with an interrupted outing, with the same dice."""
    from hotfoot.games.skirmish import solo
    from hotfoot.games.skirmish.summary import told
    from hotfoot.games.skirmish.terminal.prompt import Terminal, open_with_warnings

    if not as_json:
        Terminal(vault).resume()
        return
    with open_with_warnings(vault) as opened:
        say_json(told(opened, solo.resume(opened)))


@app.command()
def rest(location: Annotated[str | None, Location] = None, vault: VaultDir = None, as_json: AsJson = False) -> None:
    """Heal at a safe place: the one named, or the nearest."""
    from hotfoot.games.skirmish import camp
    from hotfoot.games.skirmish.summary import plain

    _show(vault, as_json, lambda opened: plain(camp.rest(opened, location)), "rested")


@app.command()
def state(vault: VaultDir = None, as_json: AsJson = False) -> None:
    """Show the character, any expedition in progress, and the places to go."""
    from hotfoot.games.skirmish.summary import state_of

    _show(vault, as_json, state_of, "state")


@app.command()
def graveyard(vault: VaultDir = None, as_json: AsJson = False) -> None:
    """Show the fallen."""
    from hotfoot.games.skirmish.summary import the_fallen

    _show(vault, as_json, lambda opened: {"fallen": the_fallen(opened)}, "graveyard")


@app.command()
def dice(
    sha: Annotated[str, typer.Argument(metavar="SHA", help="A commit's full hash.")],
    turn: Annotated[int, typer.Argument(metavar="TURN", min=0, max=9999)],
    label: Annotated[str, typer.Argument(metavar="LABEL", help="Such as attack-wolf-1.")],
    sides: Annotated[int, typer.Argument(metavar="[SIDES]", min=1, max=1_000_000)] = 20,
    secret: Annotated[str | None, typer.Option(help="The revealed secret of sealed dice.")] = None,
    vault: Annotated[Path | None, typer.Option(hidden=True)] = None,  # so that a script may pass it to every command
    as_json: AsJson = False,
) -> None:
    """Print the die that a commit, a turn and a label give."""
    from hotfoot.games.skirmish.dice import die

    sha, label = sha.strip().lower(), label.strip()
    if not re.fullmatch("[0-9a-f]{40}|[0-9a-f]{64}", sha):
        raise BadInput("bad_sha", f"{quoted(sha)} is not a commit's full hash. `git rev-parse HEAD` prints one.")
    if not label or not (label + (secret or "")).isprintable():
        raise BadInput("bad_label", f"{quoted(label)} is not a label, such as attack-wolf-1.")
    value = die(sha, turn, label, sides, secret)
    rolled = {"sha": sha, "turn": turn, "label": label, "sides": sides, "value": value}
    report(rolled, as_json, lambda _: [str(value)])
