// One game from its deal to its win, with what the page adds to the saved game: its time, its open solution, its result.
//
// Several tabs may show one game. Each change to its record on the shelf gets a later stamp, `changed`. A tab that
// finds a later stamp than its own is behind: it writes nothing, and takes up the shelf's game before it does more.

import { Clock } from "./clock.js";
import { keyOf, linkTo } from "./links.js";
import { say } from "./page.js";
import { call } from "./requests.js";
import { noteResult } from "./statistics.js";
import { keep, shelve, shelved, watch } from "./storage.js";

/** Whether two saved games of one start have the same moves to undo and to redo. */
export const sameMoves = (first, second) => ["history", "future"].every((steps) => String(first?.[steps]) === String(second[steps]));

/** A record without its time, which runs on by itself. */
const progressOf = (record) => JSON.stringify({ ...record, seconds: null });

export class Sitting {
  clock = new Clock();
  /**
   * The game's `id` in the statistics, or null if it does not count; the date if it is a `daily` challenge;
   * and whether it was `aided`, so that it sets no record.
   */
  facts = {};
  #session;
  #stepper;
  /** What this tab last read from the shelf or wrote to it: the stamp, the `progress` and the number of `moves`. */
  #known = {};

  constructor(session, stepper) {
    this.#session = session;
    this.#stepper = stepper;
    // Every turn of the session begins by catching up.
    const look = () => session.inTurn(() => {});
    watch("shelf", look);
    addEventListener("pagehide", () => this.#saveTime());
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#saveTime() : look()));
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

  /** Sit down to an answer's game, in place of any that the shelf has from the same start. Only a task may call this. */
  async begin(answer, record) {
    const key = keyOf(answer);
    const changed = key === this.record?.key ? this.#known.changed : shelved(key)?.changed;
    await this.open(answer, { ...record, changed });
    this.#known = { changed: this.#known.changed };
    this.update();
  }

  /** The same, but the shelf is left alone until the game changes. `record` has what was kept of the game. */
  async open(answer, record) {
    keep("game", answer.game);
    await this.#sit(answer, record);
  }

  async resume(record) {
    await this.open(await call("load", { game: record.game }), record);
  }

  /** Take up what another tab has made of this game. `toChange` says that the player is about to change it here. */
  async catchUp(toChange) {
    const { record } = this;
    const kept = record && shelved(record.key);
    if (this.#isSame(kept) && kept.seconds > record.seconds) this.clock.set(kept.seconds);
    // The other tab is still sending its moves, or was closed before it could. Only a player who acts here takes them over.
    if (!(kept?.changed > this.#known.changed) || (kept.unsent?.length && !toChange)) return;
    const answer = await call("load", { game: kept.game }).catch((error) => {
      if (toChange) throw error;
    });
    if (!answer) return;
    const hasMoved = kept.unsent?.length || !sameMoves(kept.game, record.game);
    // What the player has asked for here was meant for a position that is gone.
    const dropped = hasMoved && this.#session.dropChanges();
    await this.#sit(answer, kept);
    if (dropped) say("This game went on in another tab, and is now shown as it stands there.", { refusal: true });
  }

  /** Run the clock, and keep the game and its result, as the position and the waiting actions call for. */
  update() {
    const { position, unsent } = this.#session;
    const { won, moves } = position;
    this.clock.run(!won && (moves > 0 || this.clock.seconds > 0 || unsent.some((action) => action.card || action.pile)));
    const [record, known] = [this.record, this.#known];
    const [kept, progress] = [shelved(record.key), progressOf(record)];
    if (kept?.changed > known.changed) return;
    // Two tabs that write the shelf at the same moment can leave an earlier record on it. That one is written again.
    if (progress === known.progress && !(kept?.changed < known.changed)) return;
    this.#known = { changed: Math.max(Date.now(), known.changed + 1), progress, moves };
    shelve({ ...record, changed: this.#known.changed });
    keep("game", record.game);
    if (record.id && moves && moves !== known.moves) noteResult(resultOf(record, position));
  }

  async #sit(answer, record) {
    const { id = `${Date.now()}-${Math.random()}`, daily, aided, solution, seconds = 0, unsent = [], changed = 0 } = record;
    this.#saveTime();
    this.facts = { id, daily, aided };
    this.clock.set(seconds);
    this.#stepper.solution = null;
    await this.#session.adopt(answer, "load");
    this.#stepper.solution = solution ?? null;
    this.#known = { changed, progress: progressOf({ ...this.record, unsent: [] }), moves: answer.position.moves };
    history.replaceState(null, "", linkTo(answer, daily));
    for (const action of unsent) this.#session.submit(action);
  }

  #saveTime() {
    const { record } = this;
    const kept = record && shelved(record.key);
    if (this.#isSame(kept) && kept.seconds < record.seconds) shelve({ ...kept, seconds: record.seconds });
  }

  /** Whether a record is the one that this tab knows, but perhaps for its time. */
  #isSame(kept) {
    return kept && kept.id === this.facts.id && kept.changed === this.#known.changed;
  }
}

function resultOf({ id, daily, aided, seconds }, { won, moves, number, level, rules }) {
  const kind = number === null && !level ? "Custom positions" : [rules.title, level].filter(Boolean).join(", ");
  return { id, kind, daily, ...(won && { won, moves, aided, seconds: Math.floor(seconds) }) };
}
