// The bar that steps through a solution. The server puts the solution on the redo list, so a step is a redo or an undo.

import { withSigns } from "./cards.js";

const PACE_MS = 650;
const $ = (id) => document.getElementById(id);

export class Stepper {
  #game;
  #steps = [];
  /** How many steps of the game lie before the solution's first. */
  #before = 0;
  #timer = null;

  /** `game` gives position(), inTurn(task), travel(steps) and point(move). */
  constructor(game) {
    this.#game = game;
    $("step-back").onclick = () => this.#seek((at) => at - 1);
    $("step-next").onclick = () => this.#seek((at) => at + 1);
    $("step-slider").oninput = ({ target: { valueAsNumber } }) => this.#seek(() => valueAsNumber);
    $("step-run").onclick = () => (this.#timer === null ? this.#run() : this.#pause());
    $("step-close").onclick = () => this.close();
  }

  get isOpen() {
    return !$("stepper").hidden;
  }

  get #at() {
    return this.#game.position().undo - this.#before;
  }

  open(steps) {
    this.#steps = steps;
    this.#before = this.#game.position().undo;
    $("step-slider").max = steps.length;
    $("stepper").hidden = false;
    this.update();
    $("step-next").focus();
  }

  close() {
    this.#pause();
    $("stepper").hidden = true;
    this.#game.point(null);
  }

  /** Follow the game after an undo or a redo. */
  update() {
    if (!this.isOpen) return;
    const at = this.#at;
    if (at < 0) return this.close();
    const next = this.#steps[at];
    $("step-number").textContent = next ? `Step ${at + 1} of ${this.#steps.length}` : "Solved";
    $("step-words").textContent = next ? withSigns(next.words) : "Every card is home.";
    $("step-slider").value = at;
    $("step-back").disabled = at === 0;
    $("step-next").disabled = $("step-run").disabled = !next;
    this.#game.point(next);
    if (!next) this.#pause();
  }

  #seek(where) {
    this.#pause();
    this.#go(where);
  }

  #go(where) {
    return this.#game.inTurn(async () => {
      const steps = Math.max(0, where(this.#at)) - this.#at;
      if (this.isOpen && steps && !(await this.#game.travel(steps))) this.#pause();
    });
  }

  #run(delay = 0) {
    $("step-run").ariaPressed = "true";
    const timer = setTimeout(async () => {
      await this.#go((at) => at + 1);
      if (this.#timer === timer) this.#run(PACE_MS);
    }, delay);
    this.#timer = timer;
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    $("step-run").ariaPressed = "false";
  }
}
