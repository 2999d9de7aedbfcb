"""What every answer holds: the saved game, and all that the page needs to show it."""

import json
from collections.abc import Iterable
from dataclasses import replace

from freecell import wording
from freecell._support.checks import counted
from freecell.board import Board, moving_cards
from freecell.formats.fields import board_fields
from freecell.formats.writing import move_words
from freecell.game import Game
from freecell.game.spots import all_moves, finishing_moves
from freecell.moves import FIRST_CELL, PLACES, Move, Place, source_of
from freecell.rules import FREECELL, PRESETS, Rules, with_cell_count
from freecell.web.fields import Json


def answer(game: Game, before: Board | None = None, played: Iterable[Move] = ()) -> Json:
    """The answer for a game, in which `played` were just made from the board `before`."""
    board, saved = game.board, json.loads(game.to_json())
    position = board_fields(board) | {
        "places": {
            "columns": PLACES[: len(board.columns)],
            "cells": PLACES[FIRST_CELL : FIRST_CELL + len(board.cells)],
            "foundation": Place.FOUNDATION,
        },
        "text": board.to_text(),
        "legal": [{"notation": str(move)} | _places(move) for move in board.legal_moves()],
        "options": [_places(move) for move in all_moves(board)],
        "won": board.is_won(),
        "can_finish": bool(finishing_moves(board)),
        "moves": len(game.moves),
        "undo": len(game.history),
        "redo": len(game.future),
        # The saved game has a number that JavaScript would round as text.
        "number": saved["number"],
        "scheme": None if game.number is None else game.scheme,
        "level": game.level,
        "par": game.par,
        "autoplay": game.autoplay,
        "rules": describe_rules(board.rules),
    }
    described, board = [], before or board
    for move in played:
        described.append(describe(board, move))
        board = board.play(move)
    return {"game": saved, "position": position, "played": described}


def describe(board: Board, move: Move) -> Json:
    """A legal move, with its cards and in words."""
    cards = [str(card) for card in moving_cards(board, source_of(move), move.count)]
    words = move_words(board, move)
    return {"notation": str(move)} | _places(move) | {"cards": cards, "words": words}


def _places(move: Move) -> Json:
    return {"source": move.source, "target": move.target, "count": move.count}


def describe_rules(rules: Rules) -> Json:
    """Rules as a player chooses them: a preset, perhaps with other columns and cells."""
    resized = (
        preset
        for preset in PRESETS.values()
        if preset.dealing == rules.dealing
        and replace(preset, columns=rules.columns, cells=rules.cells) == rules
    )
    preset = next(resized, rules)
    title = [wording.title(preset)]
    if rules.columns != preset.columns:
        title.append(counted(rules.columns, "column"))
    if rules.cells != preset.cells:
        title.append(counted(rules.cells, "cell"))
    # FreeCell with other columns has a name, such as "6x2", that already gives the cells.
    named = rules if rules.columns != preset.columns else with_cell_count(rules, preset.cells)
    fields: Json = {} if named == FREECELL else {"rules": str(named)}
    if named != rules:
        fields["cells"] = rules.cells
    goal = "Build each suit from ace to king on the foundations."
    cells = ["A cell holds one card."] if rules.cells else []
    return {
        "game": preset.name,
        "title": ", ".join(title),
        "help": " ".join([goal, *cells, *wording.sentences(rules)]),
        "fields": fields,
    }
