from hotfoot.cli.game import GameTerminal

TERMINAL = GameTerminal(board=lambda view: [f"{p['name']}: {p['paces']} paces" for p in view["pullers"]])
