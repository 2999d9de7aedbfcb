// One game from its deal to its win, with what the page adds to the saved game: its time, its open solution, its result.

import { Clock } from "./clock.js";
import { keyOf, linkTo } from "./links.js";
import { call } from "./requests.js";
import { noteResult } from "./statistics.js";
import { shelve, shelved } from "./storage.js";

export class Sitting {
  clock = new Clock();
  /**
   * The game's `id` in the statistics, or null if it does not count; the date if it is a `daily` challenge;
   * whether it was `aided`, so that it sets no record; and when it last `changed`.
   */
  facts = {};
  #session;
  #stepper;

  constructor(session, stepper) {
    this.#session = session;
    this.#stepper = stepper;
    addEventListener("pagehide", () => this.save());
    document.addEventListener("visibilitychange", () => document.hidden && this.save());
  }

  /** All that is kept of the game on the table; null before the first. */
  get record() {
    const { answer, unsent } = this.#session;
    if (!answer) return null;
    const { game, position } = answer;
    const begun = position.undo + position.redo + unsent.length > 0;
    const { solution } = this.#stepper;
    return { ...this.facts, key: keyOf(answer), game, unsent, solution, begun, won: position.won, seconds: this.clock.seconds };
  }

  /** Put the record on the shelf, unless another tab has played this game since this one last did. */
  save({ changed = false } = {}) {
    if (!this.#session.answer) return;
    if (changed) this.facts.changed = Date.now();
    const { record } = this;
    if (!(shelved(record.key)?.changed > record.changed)) shelve(record);
  }

  /** Sit down to an answer's game, with what a record kept of it. Only a task of the session may call this. */
  async begin(answer, record = {}) {
    const { id = `${Date.now()}-${Math.random()}`, daily, aided, solution, seconds = 0, unsent = [] } = record;
    this.save();
    this.facts = { id, daily, aided, changed: Date.now() };
    this.clock.set(seconds);
    this.#stepper.solution = null;
    await this.#session.adopt(answer, "load");
    this.#stepper.solution = solution ?? null;
    history.replaceState(null, "", linkTo(answer, daily));
    for (const action of unsent) this.#session.submit(action);
  }

  async resume(record) {
    await this.begin(await call("load", { game: record.game }), record);
  }

  /** Run the clock and note the result, as the position and the waiting actions call for. */
  update() {
    const { position, unsent } = this.#session;
    const { id, daily, aided } = this.facts;
    const { won, moves, number, level, rules } = position;
    this.clock.run(!won && (moves > 0 || this.clock.seconds > 0 || unsent.some((action) => action.card || action.pile)));
    const kind = number === null ? "Custom positions" : [rules.title, level].filter(Boolean).join(", ");
    if (id && moves) noteResult({ id, kind, daily, ...(won && { won, moves, aided, seconds: Math.floor(this.clock.seconds) }) });
    this.save({ changed: true });
  }
}
