// The errors that have a class of their own. Other bad input throws an Error, a TypeError or a RangeError.

/** A move that the rules do not allow. */
export class IllegalMoveError extends Error {
  name = "IllegalMoveError";
}

/** A search that reached a limit before it had an answer. */
export class UndecidedError extends Error {
  name = "UndecidedError";
}
