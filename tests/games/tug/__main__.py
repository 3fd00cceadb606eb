"""`hotfoot`, with the toy game registered: python -m tests.games.tug ARGUMENTS"""

from hotfoot.games import register

register("tests.games.tug")

from hotfoot.cli import main  # noqa: E402 (the adapters read the registry as they are imported)

main()
