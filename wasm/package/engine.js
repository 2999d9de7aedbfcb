// The WebAssembly engine, for checked boards and for moves as objects. entry.pyx is the other side.

import { cardsHome, packCards, packRules, unpack } from "./boards.js";
import { counted } from "./checks.js";
import { illegalMove } from "./faults.js";
import { DECK, DEFAULT_MEMORY, LIMITS, STATUSES, STRATEGY_SIZE } from "./names.js";

export const MODES = ["fast", "short", "shortest"];

const UNLIMITED = 2 ** 62;
const FACT_COUNT = 6;
const MOST_KEPT_BYTES = 2 ** 26;

const encodeMove = ({ source, target, count }) => source | (target << 5) | (count << 10);
const decodeMove = (code) => ({ source: code & 31, target: (code >> 5) & 31, count: code >> 10 });

/** A WebAssembly.Module, from one, from its bytes, or from its address. */
async function compile(source) {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source !== "string" && !(source instanceof URL)) return WebAssembly.compile(source);
  if (String(source).startsWith("file:") && globalThis.process?.versions?.node) {
    // The name is a variable so that bundlers for browsers do not look for the module.
    const files = "node:fs/promises";
    const { readFile } = await import(/* webpackIgnore: true */ /* @vite-ignore */ files);
    return WebAssembly.compile(await readFile(new URL(source)));
  }
  const response = await fetch(source);
  if (!response.ok) throw new Error(`${source} could not be loaded: status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

export class Engine {
  #module;
  #exports;

  static async load(source = new URL("./freecell.wasm", import.meta.url)) {
    const engine = new Engine();
    engine.#module = await compile(source);
    engine.#adopt(await WebAssembly.instantiate(engine.#module, engine.#imports));
    return engine;
  }

  /** The clock is all that the engine asks of its surroundings. */
  #imports = {
    wasi_snapshot_preview1: {
      clock_time_get: (clock, precision, address) => {
        const nanoseconds = BigInt(Math.round(1e6 * performance.now()));
        new DataView(this.#exports.memory.buffer).setBigUint64(address >>> 0, nanoseconds, true);
        return 0;
      },
    },
  };

  #adopt({ exports }) {
    if (exports.fc_strategy_size?.() !== STRATEGY_SIZE) throw new Error("freecell.wasm and names.js come from different builds");
    exports._initialize();
    this.#exports = exports;
  }

  /** An instance never gives memory back, so after a large search a new one takes its place. */
  #renew() {
    try {
      this.#adopt(new WebAssembly.Instance(this.#module, this.#imports));
    } catch {
      // There is no room for a second one yet, or the browser forbids it on this thread. The old one still works.
    }
  }

  /** Growing the memory detaches every view of it, so none is kept. */
  #view(Kind, address, length) {
    return new Kind(this.#exports.memory.buffer, address >>> 0, length);
  }

  #write(cards, rules) {
    const bytes = [...cards, ...packRules(rules)];
    this.#view(Uint8Array, this.#exports.fc_board(), bytes.length).set(bytes);
  }

  #read(rules) {
    return unpack(this.#view(Uint8Array, this.#exports.fc_board(), DECK.length), rules);
  }

  /** The engine's functions, with this board as their position. */
  #at(board) {
    this.#write(packCards(board), board.rules);
    if (!this.#exports.fc_open()) throw new Error("the board is not a position");
    return this.#exports;
  }

  #moves(count) {
    return Array.from(this.#view(Uint16Array, this.#exports.fc_moves(), count), decodeMove);
  }

  canDeal(rules) {
    return this.#dealt(1n, rules, "microsoft");
  }

  #dealt(number, rules, scheme) {
    this.#write(new Uint8Array(DECK.length), rules);
    return Boolean(this.#exports.fc_deal(number, scheme === "random"));
  }

  deal(number, rules, scheme = "microsoft") {
    if (this.#dealt(BigInt(number), rules, scheme)) return this.#read(rules);
    if (rules.dealing === "none") throw new RangeError("these rules have no numbered deals: give a board instead");
    throw new RangeError(`${rules.dealing} deals cards into cells, so it cannot be dealt with ${counted(rules.cells, "cell")}`);
  }

  /** The board after some moves. A move without a count takes as many cards as fit. */
  play(board, moves) {
    const engine = this.#at(board);
    moves.forEach(({ source, target, count = engine.fc_bare_count(source, target) }, index) => {
      const move = { source, target, count };
      const fault = engine.fc_make_move(encodeMove(move));
      if (fault) throw Object.assign(illegalMove(fault, this.#read(board.rules), move, this), { index });
    });
    return this.#read(board.rules);
  }

  /** The longest run that can move, and how many of some empty columns help to carry it. */
  room(board, toEmpty, emptyColumns) {
    const engine = this.#at(board);
    return { most: engine.fc_most_cards(toEmpty), spare: engine.fc_spare_columns(emptyColumns) };
  }

  legalMoves(board) {
    return this.#moves(this.#at(board).fc_legal_moves(false));
  }

  /** The legal moves, with the best spot for any card or run before its other targets. */
  rankedMoves(board) {
    return this.#moves(this.#at(board).fc_legal_moves(true));
  }

  bestMove(board, source, count) {
    return this.rankedMoves(board).find((move) => move.source === source && move.count === count);
  }

  safeMoves(board) {
    return this.#moves(this.#at(board).fc_home_moves(true));
  }

  /** Every foundation move, safe or not, until no more can be made. */
  greedyMoves(board) {
    return this.#moves(this.#at(board).fc_home_moves(false));
  }

  /** The foundation moves that win, or none if others are needed. */
  finishingMoves(board) {
    const moves = this.greedyMoves(board);
    return moves.length + cardsHome(board) === DECK.length ? moves : [];
  }

  solve(board, mode, { maxStates = UNLIMITED, maxMemory = DEFAULT_MEMORY, timeout = -1 }) {
    const engine = this.#at(board);
    const bounded = [maxStates, maxMemory, timeout].map((limit) => Math.min(Number(limit), UNLIMITED));
    const moves = this.#moves(engine.fc_solve(MODES.indexOf(mode), ...bounded));
    const [verdict, limit, states, length, lowerBound, broken] = this.#view(Float64Array, engine.fc_facts(), FACT_COUNT);
    if (broken) throw new Error("a win did not replay: please report this position as a bug");
    if (LIMITS[limit] === "memory" || engine.memory.buffer.byteLength > MOST_KEPT_BYTES) this.#renew();
    const status = STATUSES[verdict];
    const win = status === "solved" ? { moves, length, lowerBound } : { moves: null, length: null, lowerBound: null };
    return { status, ...win, states, limit: LIMITS[limit] };
  }
}
