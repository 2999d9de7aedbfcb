/** A rank (A, 2 to 9, T, J, Q, K) and a suit, as in "TD". */
export type Card = string;
export type Suit = "C" | "D" | "H" | "S";
/** A column "1" to "18", a cell "a" to "g" or "k" to "m", or the foundations "h". */
export type Place = string;
/** A source, a target and perhaps a count of cards: "3a", "26v4" or "10-3". */
export type Move = string;

export interface Rules {
  /** 4 to 18. */
  columns: number;
  /** 0 to 10. */
  cells: number;
  build: "alternate" | "suit" | "any";
  fill: "any" | "kings" | "none";
  runs: "limited" | "unlimited";
  /** How a numbered deal is laid out: "across" the columns, or as the preset of this name. */
  dealing: string;
}

/** A name such as "seahaven", "6x4" or "bakers_game cells=2", or the fields that differ from FreeCell's. */
export type RulesLike = string | Partial<Rules>;

/** A position, as plain data. No function changes a board that it is given. */
export interface Board {
  /** Each column's cards, deepest first. */
  columns: Card[][];
  cells: (Card | null)[];
  /** Each suit's top rank, or 0. */
  foundations: Record<Suit, number>;
  rules: Rules;
}

/** A board, perhaps without its empty parts and its rules, or the number of a FreeCell deal. */
export type BoardLike =
  | { columns: Card[][]; cells?: (Card | null)[]; foundations?: Partial<Record<Suit, number>>; rules?: RulesLike }
  | number
  | bigint;

export interface Limits {
  /** Positions to search. The default is no limit. */
  maxStates?: number | null;
  /** Bytes. The default is 1 GiB. */
  maxMemory?: number | null;
  /** Seconds. The default is no limit. */
  timeout?: number | null;
}

export type Result = {
  /** Positions searched. */
  states: number;
  /** The limit that was reached, if one was. */
  limit: "states" | "memory" | "time" | null;
} & (
  | {
      status: "solved";
      moves: Move[];
      /** In moves of single cards. */
      length: number;
      /** No win is shorter than this. */
      lowerBound: number;
    }
  | { status: "unsolvable" | "unknown"; moves: null; length: null; lowerBound: null }
);

export interface FreeCell {
  /** A numbered deal. `cells` overrides the cells of the rules. */
  deal(number: number | bigint, options?: { rules?: RulesLike; cells?: number; scheme?: "microsoft" | "random" }): Board;
  /** Checks a board, and fills in what it leaves out. */
  board(board: BoardLike): Board;
  /** Every legal move. Of several empty cells or empty columns, only the first is listed as a target. */
  legalMoves(board: BoardLike): Move[];
  /** The board after these moves. Throws an IllegalMoveError that names the rule that one breaks. */
  play(board: BoardLike, ...moves: (Move | Move[])[]): Board;
  /** Finds a win or proves that there is none. The default mode is "short". A limit gives "unknown". */
  solve(board: BoardLike, options?: Limits & { mode?: "fast" | "short" | "shortest" }): Result;
  /** The next move of a short win; null if the game is won or proved lost. A limit throws an UndecidedError. */
  hint(board: BoardLike, options?: Limits): Move | null;
  /** Where a double-click sends the last `count` cards of a place; null if they cannot move. */
  bestMove(board: BoardLike, place: Place, count?: number): Move | null;
  /** The foundation moves, in playing order, that can never lose the game. */
  safeMoves(board: BoardLike): Move[];
  /** The foundation moves that win, or none if other moves are needed. */
  finishingMoves(board: BoardLike): Move[];
  isWon(board: BoardLike): boolean;
}

export class IllegalMoveError extends Error {}
export class UndecidedError extends Error {}

/** Loads the engine, from beside this file unless its address, its bytes or its module is given. */
export function load(wasm?: string | URL | BufferSource | WebAssembly.Module): Promise<FreeCell>;
