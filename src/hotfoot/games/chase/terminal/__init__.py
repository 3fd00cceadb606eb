"""A chase on the command line."""

from hotfoot.cli.game import GameTerminal
from hotfoot.games.chase.terminal import board, forecast

TERMINAL = GameTerminal(board=board.board, commands=forecast.app)
