// The panel that steps through a solution. An answer puts the solution on the redo list, so a step is a redo or an undo.

import { withSigns } from "./cards.js";
import { $ } from "./page.js";
import { landing } from "./piles.js";
import { call } from "./requests.js";

const PACE_MS = 650;

export class Stepper {
  /** The solution's `steps`, and how many steps of the game lie `before` its first; null while the panel is closed. */
  solution = null;
  #session;
  #changed;
  #timer = null;

  /** `changed()` is called when the player closes the panel. */
  constructor(session, changed) {
    this.#session = session;
    this.#changed = changed;
    $("step-back").onclick = () => this.#seek((at) => at - 1);
    $("step-next").onclick = () => this.#seek((at) => at + 1);
    // By its turn the slider may have moved on, and the steps between are skipped.
    $("step-slider").oninput = ({ target }) => this.#seek(() => target.valueAsNumber);
    $("step-run").onclick = () => (this.#timer === null ? this.#run() : this.#pause());
    $("step-close").onclick = () => this.close();
  }

  get #at() {
    return this.#session.position.undo - this.solution.before;
  }

  /** The move that the panel shows, if any. */
  get next() {
    return this.solution?.steps[this.#at];
  }

  open(steps) {
    this.solution = { steps, before: this.#session.position.undo };
    this.show();
    $("step-next").focus();
  }

  close() {
    this.solution = null;
    this.#changed();
  }

  isNext({ source, target, count }) {
    const { next } = this;
    return next?.source === source && next.target === target && next.count === count;
  }

  /**
   * Follow an answer of a route, given the piles before it. The panel stays open through undo and redo, and when the
   * cards that it showed went to another empty pile of the same kind. The later steps are then asked for again.
   */
  async follow({ played: [move], game }, route, before) {
    if (!this.solution || ((route === "undo" || route === "redo") && this.#at >= 0)) return;
    const { solution } = this;
    const done = this.#at;
    const shown = route === "play" && solution.steps[done - 1];
    const emptyKind = ({ target, cards }) => {
      const pile = before.get(landing(before, target, cards[0]));
      return pile.cards.length ? null : pile.kind;
    };
    if (!shown || shown.cards[0] !== move.cards[0] || !emptyKind(shown) || emptyKind(shown) !== emptyKind(move)) {
      this.solution = null;
      return;
    }
    const answer = await call("solution", { game }).catch(() => null);
    const stillOpen = this.solution && answer?.solution.length;
    this.solution = null;
    if (!stillOpen) return;
    await this.#session.adopt(answer, "solution");
    this.solution = { ...solution, steps: [...solution.steps.slice(0, done - 1), move, ...answer.solution] };
  }

  show() {
    const { solution, next } = this;
    $("stepper").hidden = !solution;
    if (!next) this.#pause();
    if (!solution) return;
    $("step-number").textContent = next ? `Step ${this.#at + 1} of ${solution.steps.length}` : "Solved";
    $("step-words").textContent = next ? withSigns(next.words) : "Every card is home.";
    $("step-slider").max = solution.steps.length;
    if (!this.#session.isBusy) $("step-slider").value = this.#at;
    $("step-back").disabled = this.#at === 0 && !this.#session.isBusy;
    $("step-next").disabled = $("step-run").disabled = !next;
  }

  #seek(where) {
    this.#pause();
    this.#go(where);
  }

  #go(where) {
    return this.#session.inTurn(() => {
      const steps = this.solution && Math.max(0, where(this.#at)) - this.#at;
      return steps && this.#session.perform({ steps });
    });
  }

  #run(delay = 0) {
    $("step-run").ariaPressed = "true";
    const timer = setTimeout(async () => {
      const answer = await this.#go((at) => at + 1);
      if (this.#timer === timer) answer ? this.#run(PACE_MS) : this.#pause();
    }, delay);
    this.#timer = timer;
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    $("step-run").ariaPressed = "false";
  }
}
