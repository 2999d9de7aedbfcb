// A game in progress, as the Python package's Game. freecell.d.ts describes each member.

import { freeze } from "./boards.js";
import { isObject, withFields } from "./checks.js";
import { DEAL_OPTIONS, readDeal } from "./deals.js";
import { bestPlan, NO_PLAN } from "./hints.js";
import { decided, Limits } from "./limits.js";
import { placeIndex, readCount, readMove, writeMove } from "./moves.js";
import { Pack } from "./packs.js";
import { readAutoplay, readSave, savedFields, writeSave } from "./saves.js";
import { wordReason } from "./words.js";

const isSave = (start) => (typeof start === "string" ? start.trimStart().startsWith("{") : isObject(start) && "format" in start);
const written = (moves) => moves.map(writeMove);

/** The moves of a deal's par, or none if it has no solution that wins. */
function parMoves(engine, { board, par, solution }) {
  if (!par || !solution) return [];
  try {
    return engine.carry(engine.play(board, solution.trim().split(/\s+/).map(readMove)).moves, board, []);
  } catch {
    return []; // The deal can be played all the same, and its hints search.
  }
}

/** The class of the games that one engine plays. */
export const gameClass = (engine) =>
  class Game {
    #deal;
    #autoplay = false;
    /** A step is {moves, board}: what one undo takes back, and the board that it led to. Oldest first. */
    #history = [];
    /** The steps that can be redone, next first. */
    #future = [];
    #plan = NO_PLAN;

    constructor(start, options = {}) {
      if (isSave(start)) {
        withFields(options, "a saved game's options", ["autoplay"]);
        this.#state = readSave(engine, start);
      } else {
        const deal = readDeal(engine, start, withFields(options, "the options", [...DEAL_OPTIONS, "autoplay"]));
        this.#deal = { ...deal, solution: parMoves(engine, deal) };
      }
      freeze(this.#deal.board);
      this.autoplay = options.autoplay ?? this.#autoplay;
    }

    static new(level = "medium", options = {}) {
      const { deals, seed, autoplay } = withFields(options, "the options", ["deals", "seed", "autoplay"]);
      if (!(deals instanceof Pack)) throw new TypeError("the option 'deals' must be a pack, such as pack() gives");
      return new this(deals.pick(level, { seed }), { autoplay });
    }

    static fromJson(saved) {
      return new this(savedFields(saved));
    }

    get board() {
      return this.#history.at(-1)?.board ?? this.start;
    }

    get start() {
      return this.#deal.board;
    }

    get number() {
      return this.#deal.number;
    }

    get scheme() {
      return this.#deal.scheme;
    }

    get level() {
      return this.#deal.level;
    }

    get par() {
      return this.#deal.par;
    }

    get autoplay() {
      return this.#autoplay;
    }

    set autoplay(setting) {
      this.#autoplay = readAutoplay(setting);
    }

    get moves() {
      return this.history.flat();
    }

    get history() {
      return this.#history.map((step) => written(step.moves));
    }

    get future() {
      return this.#future.map((step) => written(step.moves));
    }

    play(move) {
      const { moves, board } = engine.play(this.board, [readMove(move)]);
      return this.#add([...moves, ...engine.homeMoves(board, this.#rule)]);
    }

    undo() {
      if (!this.#history.length) return [];
      this.#future.unshift(this.#history.pop());
      this.#plan = NO_PLAN;
      return written(this.#future[0].moves);
    }

    redo() {
      return this.#future.length ? this.#enter(this.#future.shift()) : [];
    }

    restart() {
      [this.#history, this.#future, this.#plan] = [[], [], NO_PLAN];
    }

    autoFinish() {
      const finishing = engine.finishingMoves(this.board);
      const moves = finishing.length ? finishing : engine.homeMoves(this.board, "safe");
      return moves.length ? this.#add(moves) : [];
    }

    bestMove(place, count = 1) {
      const move = engine.bestMove(this.board, placeIndex(place), readCount(count));
      return move && writeMove(move);
    }

    hint(limits) {
      const [move] = this.#planned(new Limits(limits));
      return move ? writeMove(move) : null;
    }

    advise(limits) {
      const plan = this.#planned(new Limits(limits));
      if (!plan.length) return null;
      const reason = engine.reason(plan, this.board, this.#rule);
      return { move: writeMove(plan[0]), reason: wordReason(reason, plan[0]), ...reason };
    }

    queueSolution(limits) {
      let [plan, board] = [this.#planned(new Limits(limits)), this.board];
      if (!plan.length) return [];
      // Greedy autoplay could spoil the win, so these steps take only the safe cards along.
      const rule = this.#rule === "off" ? "off" : "safe";
      this.#future = [];
      while (plan.length) {
        const moves = [plan[0], ...engine.homeMoves(engine.play(board, [plan[0]]).board, rule)];
        plan = engine.carry(plan, board, moves);
        board = freeze(engine.play(board, moves).board);
        this.#future.push({ moves, board });
      }
      return this.future.map(([move]) => move);
    }

    lastWinnable(options) {
      const limits = new Limits(options);
      if (this.#plan.moves.length) return 0;
      const boards = this.#boards.reverse();
      // Every position after a lost one is lost, so bisect; but try the likeliest answer first.
      let [low, high] = [0, boards.length];
      for (let undos = 0; low < high; undos = (low + high) >> 1) {
        if (decided(engine.solve(boards[undos], "fast", limits)).status === "solved") high = undos;
        else low = undos + 1;
      }
      return low < boards.length ? low : null;
    }

    copy() {
      const twin = new Game(this.start);
      twin.#state = this.#state;
      return twin;
    }

    toJSON() {
      return writeSave(this.#state);
    }

    toJson() {
      return JSON.stringify(this);
    }

    get #state() {
      return { deal: this.#deal, autoplay: this.#autoplay, history: [...this.#history], future: [...this.#future], plan: this.#plan };
    }

    set #state({ deal, autoplay, history, future, plan }) {
      [this.#deal, this.#autoplay, this.#history, this.#future, this.#plan] = [deal, autoplay, history, future, plan];
    }

    get #rule() {
      return { true: "safe", false: "off" }[this.#autoplay] ?? this.#autoplay;
    }

    get #boards() {
      return [this.start, ...this.#history.map((step) => step.board)];
    }

    #add(moves) {
      this.#future = [];
      return this.#enter({ moves, board: freeze(engine.play(this.board, moves).board) });
    }

    #enter(step) {
      this.#plan = { ...this.#plan, moves: engine.carry(this.#plan.moves, this.board, step.moves) };
      this.#history.push(step);
      return written(step.moves);
    }

    /** The moves of the best plan; none if the game is won or proved lost. */
    #planned(limits) {
      const boards = this.#boards;
      if (!this.#plan.moves.length) {
        // What is left of the win that set the par, if the player has kept to it.
        const moves = this.#history.reduce((rest, step, index) => engine.carry(rest, boards[index], step.moves), this.#deal.solution);
        this.#plan = { moves, limit: null };
      }
      this.#plan = bestPlan(engine, this.#plan, boards, limits);
      return this.#plan.moves;
    }
  };
