"""Playing: a game in progress, its hints, and a verdict for every move."""

from freecell.game.advice import Advice
from freecell.game.analysis import analyse
from freecell.game.game import Game

__all__ = ["Advice", "Game", "analyse"]
