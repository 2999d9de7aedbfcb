"""Arrays of positions. A row is the 52 bytes that _engine/base/position.pxd describes."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from freecell import _core
from freecell.cards import DECK
from freecell.errors import BoardError
from freecell.layouts import AT_HOME, describe_fault
from freecell.moves import MAX_CELLS, MAX_COLUMNS
from freecell.rules import Rules, engine_code, resolve, same_play

# NumPy's functions that would forget the rules, each with the arguments that bring it rows.
_JOINING: dict[Callable[..., Any], Callable[[Sequence[Any]], Iterable[Any]]] = {
    np.concatenate: lambda args: args[0],  # np.stack, np.append and their kin call it
    **dict.fromkeys((np.copy, np.delete, np.resize, np.unique), lambda args: args[:1]),
    np.copyto: lambda args: args[:2],
    np.insert: lambda args: args[0:3:2],
    np.where: lambda args: args[1:],
}


class Positions(np.ndarray[Any, np.dtype[np.uint8]]):
    """The NumPy array that `encode` and `Tables.positions` give: it also knows its `rules`.

    It keeps them through indexing, copying, `np.concatenate` and pickling, and raises BoardError if
    it is joined with positions of another game. Arithmetic and comparisons give plain arrays.
    """

    rules: Rules | None
    """The game that the rows are played by."""

    def __array_finalize__(self, source: Any) -> None:
        self.rules = own_rules(source)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        if array is self:  # changed in place
            return self
        return array.view(np.ndarray) if array.ndim else array[()]

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        if function not in _JOINING or not args:
            return super().__array_function__(function, types, args, kwargs)
        parts = [part for part in _JOINING[function](args) if np.size(part)]
        rules = one_game(filter(None, map(own_rules, [*parts, kwargs.get("out"), self])))
        result = super().__array_function__(function, types, args, kwargs)
        if not isinstance(result, np.ndarray):
            return result
        return knowing(result, rules) if all(map(own_rules, parts)) else result.view(np.ndarray)

    def __setitem__(self, index: Any, rows: Any) -> None:
        one_game(filter(None, (self.rules, own_rules(rows))))
        super().__setitem__(index, rows)

    def __reduce__(self) -> tuple[Any, ...]:
        return knowing, (self.view(np.ndarray), self.rules)


def knowing(rows: NDArray[np.uint8], rules: Rules | None) -> Positions:
    """A view of some rows that knows their rules."""
    positions = rows.view(Positions)
    positions.rules = rules
    return positions


def own_rules(array: object) -> Rules | None:
    """The rules that an array knows, if it does."""
    return array.rules if isinstance(array, Positions) else None


def one_game(games: Iterable[Rules]) -> Rules | None:
    """The first of some rules, if there are any. They must all be played alike."""
    rest = iter(games)
    first = next(rest, None)
    for other in rest:
        if first is not None and not same_play(first, other):
            raise BoardError(
                f"one array cannot hold positions of both {first} and {other}: "
                "keep them apart, or give rules= to play them all by the same rules"
            )
    return first


def check_positions(
    array: ArrayLike, cells: int | None, rules: Rules | str | None, assumed: Rules | None = None
) -> tuple[NDArray[np.uint8], Rules]:
    """A copy of an array whose rows are all positions, and their rules.

    The options overrule the array's own rules. `assumed` are for an array that has none.
    """
    if np.ma.is_masked(array):
        raise ValueError("an array of positions must have no masked values")
    given = np.asarray(array)
    if given.ndim != 2 or given.shape[1] != len(DECK):
        hint = "; write array[None] for one position" if given.shape == (len(DECK),) else ""
        raise BoardError(
            f"an array of positions must have the shape (n, {len(DECK)}), not {given.shape}{hint}"
        )
    if given.dtype.kind not in "iu":
        raise TypeError(f"an array of positions must hold integers, not {given.dtype}")
    if rules is None:
        rules = _brought(array) or assumed
    if rules is None and cells is None:
        raise BoardError(
            "this array does not know which game its positions are of: "
            "give rules=, as in rules='freecell', or cells="
        )
    game = resolve(rules, cells)
    rows = np.array(given, np.uint8, order="C")
    if given.dtype != np.uint8:
        rows[rows != given] = AT_HOME + 1  # the cast may have wrapped a bad value into range
    if (bad := _first_bad_row(rows, game)) >= 0:
        raise BoardError(f"row {bad} is no position: {describe_fault(given[bad].tolist(), game)}")
    return rows, game


def is_a_row(numbers: NDArray[np.int64]) -> bool:
    """Whether what was given as deal numbers is really one position, of any game."""
    if len(numbers) != len(DECK) or not 0 <= numbers.min() <= numbers.max() <= AT_HOME:
        return False
    if np.array_equal(np.sort(numbers), np.arange(len(DECK)) + numbers.min()):
        return False  # such as deals 1 to 52, which by chance also spell one long column
    roomiest = Rules(columns=MAX_COLUMNS, cells=MAX_CELLS)
    return _first_bad_row(numbers.astype(np.uint8)[None], roomiest) < 0


def own_rows(count: int) -> NDArray[np.int64]:
    """-1, -2 and so on: what stands in place of a deal number for each of so many positions."""
    return np.arange(-1, -1 - count, -1, dtype=np.int64)


def _brought(array: object) -> Rules | None:
    """The rules of an array, or of a list of rows that all know theirs."""
    if isinstance(array, list | tuple) and all(map(own_rules, array)):
        return one_game(row.rules for row in array)
    return own_rules(array)


def _first_bad_row(rows: NDArray[np.uint8], rules: Rules) -> int:
    return _core.Starts(own_rows(len(rows)), engine_code(rules), positions=rows).encode(rows)
