"""`hotfoot show`, which programs call often. It loads neither Typer nor any other command."""

from collections.abc import Callable

from hotfoot.cli.console import report, table_at
from hotfoot.cli.wording import view_lines


def show(id_: str, as_: str, as_json: bool, db: str | None) -> None:
    with table_at(db) as table:
        head = table.head(id_)
        report(head.view(table.seat(head, as_)), as_json, view_lines)


def plain_show(arguments: list[str]) -> Callable[[], None] | None:
    """The call that a well-formed `show` stands for. Any other line, help and mistakes included, is left to Typer."""
    if arguments[:1] != ["show"]:
        return None
    ids, as_json, values = [], False, {}
    words = iter(arguments[1:])
    for word in words:
        option, equals, value = word.partition("=")
        if word == "--json":
            as_json = True
        elif option in ("--as", "--db"):
            values[option] = value if equals else next(words, "")
        else:
            ids.append(word)
    if len(ids) != 1 or any(not word or word.startswith("-") for word in (*ids, *values.values())):
        return None
    return lambda: show(ids[0], values.get("--as", "gm"), as_json, values.get("--db"))
