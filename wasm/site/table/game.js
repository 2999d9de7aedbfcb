// A game in progress, as the Python package's Game: steps to undo and redo, autoplay, and the hints' plan.

import { isWon } from "../boards.js";
import { oneOf } from "../checks.js";
import { carry, findPlan } from "../plans.js";

export class Game {
  /** A step is {moves, board}: what one undo takes back, and the board that it led to. Oldest first. */
  history = [];
  /** The steps that can be redone, next first. */
  future = [];
  plan = [];

  constructor(engine, start, { number = null, level = null, par = null, autoplay = false }) {
    Object.assign(this, { engine, start, number, level, par });
    this.setAutoplay(autoplay);
  }

  get board() {
    return this.history.at(-1)?.board ?? this.start;
  }

  get moveCount() {
    return this.history.reduce((sum, step) => sum + step.moves.length, 0);
  }

  get autoplayIsOff() {
    return [false, "off"].includes(this.autoplay);
  }

  copy(changes) {
    return Object.assign(new Game(this.engine, this.start, this), this, { history: [...this.history], future: [] }, changes);
  }

  setAutoplay(setting) {
    this.autoplay = oneOf(setting, "autoplay", [true, false, "off", "safe", "greedy"]);
  }

  /** Make a move, and return it with any that autoplay adds. */
  play(move) {
    if (this.autoplayIsOff) return this.#add([move]);
    const after = this.engine.play(this.board, [move]);
    return this.#add([move, ...(this.autoplay === "greedy" ? this.engine.greedyMoves(after) : this.engine.safeMoves(after))]);
  }

  undo(steps) {
    const undone = this.history.splice(Math.max(0, this.history.length - steps));
    if (undone.length) this.plan = [];
    this.future = [...undone, ...this.future];
  }

  redo(steps) {
    return this.future.splice(0, steps).flatMap((step) => this.#enter(step));
  }

  restart() {
    Object.assign(this, { history: [], future: [], plan: [] });
  }

  /** As one step, play the safe moves, or all the rest if foundation moves alone win. */
  autoFinish() {
    const finishing = this.engine.finishingMoves(this.board);
    const moves = finishing.length ? finishing : this.engine.safeMoves(this.board);
    return moves.length ? this.#add(moves) : [];
  }

  /** The next move of a short win; undefined if the game is won or proved lost. */
  hint(limits) {
    if (!this.plan.length && !isWon(this.board)) this.plan = findPlan(this.engine, this.board, limits);
    return this.plan[0];
  }

  #add(moves) {
    const board = this.engine.play(this.board, moves);
    this.future = [];
    return this.#enter({ moves, board });
  }

  #enter(step) {
    this.plan = carry(this.engine, this.plan, this.board, step.moves, step.board);
    this.history.push(step);
    return step.moves;
  }
}
