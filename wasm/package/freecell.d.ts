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

/** Whose numbers: Microsoft's (the default), uniform shuffles, PySolFC's or KPatience's. */
export type Scheme = "microsoft" | "random" | "pysol" | "kpat";
/** A deal's number. From 2^53 on it must be a BigInt or a string of digits. */
export type DealNumber = number | bigint | string;

/** Each overrules what a board or a pack's deal brings. `cells` overrules the cells of the rules. */
export interface DealOptions {
  rules?: RulesLike;
  cells?: number;
  scheme?: Scheme;
}

/** A board, perhaps without its empty parts and its rules; a pack's deal; or the number of a FreeCell deal. */
export type BoardLike =
  | { columns: Card[][]; cells?: (Card | null)[]; foundations?: Partial<Record<Suit, number>>; rules?: RulesLike }
  | GradedDeal
  | DealNumber;

/** Notation, or the same in parts. Without a count, a move takes as many cards as fit. */
export type MoveLike = Move | { source: Place; target: Place; count?: number };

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
  /** The limit that was reached, if one was. "system" means that no more memory could be had. */
  limit: "states" | "memory" | "time" | "system" | null;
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

/** A hint, and what following the hints gains by it. */
export interface Advice {
  move: Move;
  /** A sentence, such as "This frees A♣ in two more moves." */
  reason: string;
  kind: "home" | "uncover" | "empty_column" | "free_cell" | "build";
  /** The cards that the sentence names. */
  cards: Card[];
  /** How many more hints it takes after this one: 0 if this move does it. */
  within: number;
}

/** Which cards go home after each move: none (false), those that can never lose the game (true), or all. */
export type Autoplay = boolean | "off" | "safe" | "greedy";

/** A saved game, as `Game.toJSON` gives it. The Python package reads and writes the same. */
export interface SavedGame {
  format: "freecell-game";
  version: number;
  [field: string]: unknown;
}

/** A game in progress. Methods that change it return the moves concerned, or none if there was nothing to do. */
export interface Game {
  /** The current position. It is frozen. */
  readonly board: Board;
  readonly start: Board;
  /** A BigInt from 2^53 on; null for a game made from a board. */
  readonly number: number | bigint | null;
  readonly scheme: Scheme | null;
  /** The level of a pack's deal. */
  readonly level: string | null;
  /** The par of a pack's deal, to compare with `moves.length`. */
  readonly par: number | null;
  autoplay: Autoplay;
  /** Every move from `start` to `board`, automatic ones included. */
  readonly moves: Move[];
  /** The same moves in steps, oldest first. One undo takes back one step. */
  readonly history: Move[][];
  /** The steps that redo would play, next first. */
  readonly future: Move[][];
  /** Makes one move, and returns it with any that autoplay adds. An IllegalMoveError leaves the game as it was. */
  play(move: MoveLike): Move[];
  undo(): Move[];
  redo(): Move[];
  /** Goes back to the start, with nothing to undo or redo. */
  restart(): void;
  /** As one step, plays the safe moves, or all the rest if foundation moves alone win. */
  autoFinish(): Move[];
  /** Where a double-click sends the last `count` cards of a place; null if they cannot move. */
  bestMove(place: Place, count?: number): Move | null;
  /** The next move of a win in few moves; null if the game is won or proved lost. A limit throws an UndecidedError. */
  hint(limits?: Limits): Move | null;
  /** The move that `hint` gives, with its reason. */
  advise(limits?: Limits): Advice | null;
  /** Makes `redo` play through the hints to the win, and returns each step's first move. */
  queueSolution(limits?: Limits): Move[];
  /** How many undos lead back to a winnable position: 0 if this is one, null if none was. */
  lastWinnable(limits?: Limits): number | null;
  /** An independent game. */
  copy(): Game;
  /** The whole game as JSON text. */
  toJson(): string;
  /** The same as an object, which is what JSON.stringify writes for a game. */
  toJSON(): SavedGame;
}

export type GameOptions = DealOptions & { autoplay?: Autoplay };

export interface GameClass {
  new (start: BoardLike | SavedGame, options?: GameOptions): Game;
  /** A random deal of a level of a pack. A seed fixes the choice. */
  "new"(level: string | undefined, options: { deals: Pack; seed?: Seed; autoplay?: Autoplay }): Game;
  /** Loads a saved game of this or an earlier release, replaying every move. */
  fromJson(saved: string | SavedGame): Game;
}

export type Seed = number | bigint | string;

/** A deal of a pack. It can be given wherever a board is taken. */
export interface GradedDeal {
  /** Null for a layout of the pack's own. */
  readonly number: number | bigint | null;
  readonly scheme: Scheme | null;
  readonly rules: Rules;
  readonly board: Board;
  readonly level: string;
  /** From 0, the easiest, to 100. */
  readonly score: number;
  readonly par: number | null;
  /** A win, with spaces between its moves. */
  readonly solution: string | null;
  /** Its day in a calendar, such as "2027-01-31". */
  readonly date: string | null;
}

/** Graded deals of one game. For a seed or a date, it picks the deal that the Python package picks. */
export interface Pack {
  readonly deals: readonly GradedDeal[];
  readonly rules: Rules;
  readonly scheme: Scheme;
  /** Each level's name and band of scores, easiest first. */
  readonly tiers: { name: string; scores: [number, number] }[];
  /** The names of those that have deals. */
  readonly levels: string[];
  /** A calendar's days, in order; none for any other pack. */
  readonly dates: string[];
  /** The deal with this number or these cards; null if the pack lacks it. */
  get(deal: BoardLike): GradedDeal | null;
  /** A random deal of a level. A seed fixes the choice. */
  pick(level: string, options?: { seed?: Seed }): GradedDeal;
  /**
   * A day's deal. A calendar throws outside its days; any other pack goes round its deals, or those of a level.
   * A Date means its local day, unless it is midnight in UTC, as `new Date("2027-01-31")` is.
   */
  daily(date: string | Date, level?: string): GradedDeal;
}

export interface FreeCell {
  readonly Game: GameClass;
  /** A new game, or a saved one, given as its JSON text or as an object. */
  game(start: BoardLike | SavedGame, options?: GameOptions): Game;
  /** Reads the JSON of a pack, as text or as an object. */
  pack(json: string | object): Pack;
  /** All the fields of some rules, perhaps with another number of cells. */
  rules(rules?: RulesLike, cells?: number): Rules;
  /** A numbered deal. */
  deal(number: DealNumber | GradedDeal, options?: DealOptions): Board;
  /** Checks a board, and fills in what it leaves out. */
  board(board: BoardLike): Board;
  /** Every legal move. Of several empty cells or empty columns, only the first is listed as a target. */
  legalMoves(board: BoardLike): Move[];
  /** The same with every empty cell and column as a target, each card's best spot first. */
  allMoves(board: BoardLike): Move[];
  /** A legal move in parts, with its cards, deepest first, and in words. */
  describe(board: BoardLike, move: MoveLike): { notation: Move; source: Place; target: Place; count: number; cards: Card[]; words: string };
  /** The board after these moves. Throws an IllegalMoveError that names the rule that one breaks. */
  play(board: BoardLike, ...moves: (MoveLike | MoveLike[])[]): Board;
  /** Finds a win or proves that there is none. The default mode is "short". A limit gives "unknown". */
  solve(board: BoardLike, options?: Limits & DealOptions & { mode?: "fast" | "short" | "shortest" | "par" }): Result;
  /** As `Game.hint`, for a program that keeps its own boards. It remembers the wins of the last eight games. */
  hint(board: BoardLike, options?: Limits): Move | null;
  /** Where a double-click sends the last `count` cards of a place; null if they cannot move. */
  bestMove(board: BoardLike, place: Place, count?: number): Move | null;
  /** For cards that cannot move: the error that names the rule. It is returned, not thrown. */
  whyStuck(board: BoardLike, place: Place, count?: number): IllegalMoveError;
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
