"""The spots, under the name that the table imports."""

from freecell.game.spots import all_moves, finishing_moves, why_stuck

__all__ = ["all_moves", "finishing_moves", "why_stuck"]
