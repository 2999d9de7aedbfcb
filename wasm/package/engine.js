// The WebAssembly engine, for checked boards and for moves as objects. entry.pyx is the other side.

import { bySuit, CODES, pile } from "./boards.js";
import { counted } from "./checks.js";
import { IllegalMoveError } from "./errors.js";
import { decodeMove, encodeMove, placeName } from "./moves.js";
import { AUTOPLAY_RULES, CHOICES, DEAL_RANGES, DECK, FIRST_CELL, LIMITS, REASONS, STATUSES, STRATEGY_SIZE } from "./names.js";
import { wordFault } from "./words.js";

export const MODES = ["fast", "short", "shortest", "par"];

const UNLIMITED = 2 ** 62;
const FACT_COUNT = 6;
const REASON_FIELDS = 4;
const MOST_KEPT_BYTES = 2 ** 26;
const RULE_CHOICES = Object.entries(CHOICES);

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

  /** The engine's functions, with these rules and every card at home. */
  #under(rules) {
    const choices = RULE_CHOICES.map(([field, names]) => names.indexOf(rules[field]));
    if (!this.#exports.fc_begin(rules.columns, rules.cells, ...choices)) throw new Error("these are not rules");
    return this.#exports;
  }

  /** The engine's functions, with this board as their position. */
  #at(board) {
    const engine = this.#under(board.rules);
    board.columns.forEach((cards, column) => cards.forEach((card) => engine.fc_put(column, CODES.get(card))));
    board.cells.forEach((card, cell) => card && engine.fc_put(FIRST_CELL + cell, CODES.get(card)));
    if (!engine.fc_is_whole()) throw new Error("the board is not a position");
    return engine;
  }

  /** The engine's position as a board. */
  #read(rules) {
    const engine = this.#exports;
    const cardsAt = (place) => {
      const cards = [];
      for (let depth = engine.fc_cards_in(place); depth; depth--) cards.push(DECK[engine.fc_card_at(place, depth)]);
      return cards;
    };
    const board = { columns: [], cells: [], foundations: bySuit((_, index) => engine.fc_foundation(index)), rules: { ...rules } };
    for (let column = 0; column < rules.columns; column++) board.columns.push(cardsAt(column));
    for (let cell = 0; cell < rules.cells; cell++) board.cells.push(cardsAt(FIRST_CELL + cell)[0] ?? null);
    return board;
  }

  #moves(count) {
    const moves = [];
    for (const code of this.#view(Uint16Array, this.#exports.fc_moves(), count)) moves.push(decodeMove(code));
    return moves;
  }

  deal(number, scheme, rules) {
    const [whole, code] = [BigInt(number), Object.keys(DEAL_RANGES).indexOf(scheme)];
    if (this.#under(rules).fc_deal(BigInt.asUintN(64, whole), whole >> 64n, code)) return this.#read(rules);
    if (rules.dealing === "none") throw new RangeError("these rules have no numbered deals: give a board instead");
    throw new RangeError(`${rules.dealing} deals cards into cells, so it cannot be dealt with ${counted(rules.cells, "cell")}`);
  }

  /** Some moves with their counts, and the board after them. A move without a count takes as many cards as fit. */
  play(board, given) {
    const engine = this.#at(board);
    const moves = given.map(({ source, target, count = engine.fc_bare_count(source, target) }, index) => {
      const move = { source, target, count };
      const fault = engine.fc_make_move(encodeMove(move));
      if (fault) throw Object.assign(this.#refusal(fault, move, board.rules), { index });
      return move;
    });
    return { moves, board: this.#read(board.rules) };
  }

  #refusal(fault, move, rules) {
    const room = { most: this.#exports.fc_most_cards(move.target), spare: this.#exports.fc_spare_columns(move.target) };
    return new IllegalMoveError(wordFault(fault, this.#read(rules), move, room));
  }

  /** The error that says why some cards, which have no legal move, have none. */
  whyStuck(board, source, count) {
    const engine = this.#at(board);
    const miss = engine.fc_nearest_miss(source, count);
    const fault = miss && engine.fc_make_move(miss);
    if (fault) return this.#refusal(fault, decodeMove(miss), board.rules);
    return new IllegalMoveError(`${pile(board, source).at(-count)} in ${placeName(source)} has nowhere to go`);
  }

  legalMoves(board) {
    return this.#moves(this.#at(board).fc_legal_moves());
  }

  allMoves(board) {
    return this.#moves(this.#at(board).fc_all_moves());
  }

  bestMove(board, source, count) {
    const code = this.#at(board).fc_best_spot(source, count);
    return code ? decodeMove(code) : null;
  }

  /** The moves by which a rule of autoplay sends cards home. */
  homeMoves(board, rule) {
    return this.#moves(this.#at(board).fc_home_moves(AUTOPLAY_RULES[rule]));
  }

  finishingMoves(board) {
    return this.#moves(this.#at(board).fc_finishing_moves());
  }

  /** What is left of a board's win after a step, which led to `after`; no moves if the step strayed from it. */
  carry(win, board, step, after = undefined) {
    if (!win.length) return [];
    after ??= this.play(board, step).board;
    const address = this.#at(board).fc_open_plan(win.length, step.length);
    if (!address) throw new RangeError("there is no memory for the hints' plan");
    this.#view(Uint16Array, address, win.length + step.length).set([...win, ...step].map(encodeMove));
    return this.#moves(this.#at(after).fc_carry(step.length));
  }

  /** Why a board's plan starts as it does, under a rule of autoplay. */
  reason(plan, board, rule) {
    this.carry(plan, board, [], board);
    const [kind, card, base, within] = this.#view(Int32Array, this.#exports.fc_reason(AUTOPLAY_RULES[rule]), REASON_FIELDS);
    return { kind: Object.keys(REASONS)[kind], cards: [DECK[card], DECK[base]].filter(Boolean), within };
  }

  solve(board, mode, { maxStates, maxMemory, secondsLeft }) {
    const engine = this.#at(board);
    const bounded = [maxStates, maxMemory].map((limit) => Math.min(limit, UNLIMITED));
    const moves = this.#moves(engine.fc_solve(MODES.indexOf(mode), ...bounded, secondsLeft < UNLIMITED ? secondsLeft : -1));
    const [verdict, code, states, length, lowerBound, broken] = this.#view(Float64Array, engine.fc_facts(), FACT_COUNT);
    if (broken) throw new Error("a win did not replay: please report this position as a bug");
    const [status, limit] = [STATUSES[verdict], LIMITS[code]];
    if (["memory", "system"].includes(limit) || engine.memory.buffer.byteLength > MOST_KEPT_BYTES) this.#renew();
    const win = status === "solved" ? { moves, length, lowerBound } : { moves: null, length: null, lowerBound: null };
    return { status, ...win, states, limit };
  }
}
