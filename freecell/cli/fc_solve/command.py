"""One call of the stand-in.

Programs start it once for each board, so it imports only what that call needs.
"""

import re
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress

from freecell._version import __version__
from freecell.board import Board
from freecell.cli.ending import guarded
from freecell.cli.fc_solve.options import POSITIONS_AN_ITERATION, Options
from freecell.cli.fc_solve.output import iterations, progress, report
from freecell.errors import BoardError, BoardWarning
from freecell.formats.decoding import MAX_BOARD_TEXT
from freecell.rules import Rules
from freecell.solver import solve

# fc-solve's own code for an error. PySolFC takes 1 and 127 to mean that the program is missing.
_FAILURE = 255

# PySolFC wants the first line to begin with "fc-solve", and reads the first "version X.Y.Z".
_TITLE = f"fc-solve stand-in from the freecell library {__version__}; this is not fc-solve itself."
_VERSION = f"{_TITLE}\nIt follows the flags and the output of:\nlibfreecell-solver version 5.0.0"
_HELP = f"""{_TITLE}

Usage: freecell-fc-solve [flags] [board_file | -]
Solves the board in the file, or on standard input.

The game:
  -g, --game, --preset NAME        freecell, bakers_game, seahaven, eight_off, fan, ...
  --stacks-num N                   4 to 18
  --freecells-num N                0 to 10
  --decks-num 1
  --sequences-are-built-by alternate_color | suit | rank
  --sequence-move limited | unlimited
  --empty-stacks-filled-by all | kings | none
The output:
  -m, --display-moves              moves instead of positions
  -sam, --display-states-and-moves
  -sn, --standard-notation         moves as 3a
  -snx, --standard-notation-extended
  -p, --parseable-output           a column a line
  -t, --display-10-as-t
  -hoi, --hint-on-intractable      at a limit, show the safe moves to the foundations
  -i, --iter-output; --iter-output-step N; -s, --state-output
  -o, --output FILE
  --reset; --read-from-file [SKIP,]FILE
The limits:
  -mi, --max-iters N               an iteration is {POSITIONS_AN_ITERATION} positions
  -mss, --max-stored-states N      positions

-sel, -c, -opt, -l and the other flags that tune fc-solve's own search have no effect.
A game or a flag that this program cannot serve goes to the next fc-solve on the path."""

_FACE_DOWN = re.compile(rb"<\w{2,3}>")
_ZERO_FOR_TEN = re.compile(r"(?<!\S)0(?=[CDHS](?!\S))", re.IGNORECASE)
_HEADER = re.compile(r"(freecells?|fc|foundations?|founds?|decks?):", re.IGNORECASE)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit code, which is 0 for every verdict."""
    words = sys.argv[1:] if argv is None else argv
    return guarded(lambda: _run(words), "freecell-fc-solve", _FAILURE)


def _run(words: Sequence[str]) -> int:
    try:
        options = Options(words)
    except ValueError as error:
        return _unserved(error, words)
    if options.request != "solve":
        print(_HELP if options.request == "help" else _VERSION)
        return 0
    source = 0 if options.board == "-" else options.board
    with open(source, "rb", closefd=source != 0) as file:
        text = file.read(MAX_BOARD_TEXT + 1)
    if hidden := _FACE_DOWN.search(text):
        refusal = BoardError(f"face-down cards such as {hidden[0].decode()} are not supported")
        return _unserved(refusal, words, text if source == 0 else None)
    board = _read_board(text.decode("utf-8-sig", "replace"), options.rules)
    if options.output == "-":
        sys.stdout.write(_answer(board, options))
    else:
        from freecell.cli.output import open_output

        with open_output(options.output, [options.board]) as file:
            file.write(_answer(board, options))
    return 0


def _unserved(refusal: ValueError, words: Sequence[str], taken: bytes | None = None) -> int:
    from freecell.cli.fc_solve.handover import hand_over

    if (code := hand_over(words, taken)) is None:
        raise refusal
    return code


def _read_board(text: str, rules: Rules) -> Board:
    text = _ZERO_FOR_TEN.sub("T", text)
    try:
        return _parse(text, rules)
    except BoardError as error:
        # fc-solve stops reading after the last column, so what follows may be anything.
        lines = text.splitlines(keepends=True)
        columns = [at for at, line in enumerate(lines) if not _HEADER.match(line)]
        if len(columns) > rules.columns:
            with suppress(BoardError):
                return _parse("".join(lines[: columns[rules.columns - 1] + 1]), rules)
        raise error


def _parse(text: str, rules: Rules) -> Board:
    # fc-solve infers nothing, so a board that lacks cards is refused and not completed.
    with warnings.catch_warnings(action="error", category=BoardWarning):
        try:
            return Board.parse(text, rules=rules, layout="columns")
        except BoardWarning:
            raise BoardError("cards are missing, and no Foundations line has them") from None


def _answer(board: Board, options: Options) -> str:
    """Search, with the progress on standard output, and return the report."""
    if options.progress:
        print(progress(0, 0, board, options), end="", flush=True)
    result = solve(board, max_states=options.max_states)
    if options.progress and (
        last := iterations(result) - iterations(result) % options.progress_step
    ):
        print(progress(last, result.states, board, options), end="")
    return "".join(report(result, options))
