// Puts games on the table: new, resumed, restarted, from a link or from a file.

import { Chooser } from "./chooser.js";
import { Editor } from "./editor.js";
import { keyOf, readLink, requestFor } from "./links.js";
import { autoplayChoice } from "./options.js";
import { $, reason, say, sentence } from "./page.js";
import { call } from "./requests.js";
import { sameMoves } from "./sitting.js";
import { keep, kept, shelved } from "./storage.js";

export class Starter {
  #session;
  #sitting;
  #chooser;

  constructor(session, sitting) {
    this.#session = session;
    this.#sitting = sitting;
  }

  /**
   * Open the game that the address names, else that of a newly started server, else the last one, else an easy one.
   * Only a task of the session may call this.
   */
  async begin() {
    const opening = await call("opening");
    this.#wireDialogs(opening);
    const { fields, notes } = readLink(location.search);
    const linked = Object.keys(fields).length > 0;
    const first = opening.id !== kept("opening") && (opening.new ?? opening.draw);
    let last = kept("game");
    const loadLast = async () => {
      if (last) await this.#loadLast(last).catch(noteBrokenSave(notes));
      last = null;
    };
    // A game that an older page kept is not on the shelf yet, and gets there by being opened.
    if (!kept("shelf")) await loadLast();
    try {
      if (linked) await this.#start(...requestFor(fields, opening), { evenIfWon: true });
      else if (first) await this.#start(opening.new ? "new" : "draw", { graded: true, ...first });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      notes.push(`The link could not be opened. ${reason(error)}`);
    }
    if (!linked) keep("opening", opening.id);
    if (!this.#session.answer) await loadLast();
    if (!this.#session.answer) await this.#start("new", { level: opening.pack.levels[0] });
    if (notes.length) say(notes.join(" "), { refusal: true });
  }

  choose() {
    $("win-dialog").close();
    this.#chooser?.open(this.#session.answer?.position);
  }

  /** Sit down to a saved game, with what the shelf knows of it if it is that very game. Only a task may call this. */
  async load(game) {
    const answer = await call("load", { game });
    const record = shelved(keyOf(answer));
    const isKnown = sameMoves(record?.game, answer.game);
    // The way back matters most for a game whose place on the shelf this one takes.
    const earlier = !isKnown && isInProgress(record) ? record : this.#sitting.record;
    await this.#sitting.begin(answer, isKnown ? record : foreign(answer));
    say("The saved game is open.", { offers: this.#wayBack(earlier) });
  }

  restart() {
    const restart = async () => {
      const earlier = this.#sitting.record;
      const { id, daily, aided, won } = earlier;
      // Trying again is part of the same game in the statistics, unless that one is won.
      await this.#sitting.begin(await call("restart", { game: earlier.game }), won ? { daily } : { id, daily, aided });
      if (!won) say("Restarted.", { offers: this.#wayBack(earlier) });
    };
    return this.#session.inTurn(restart, { replaces: true });
  }

  /** Sit down to the game that was last opened, as the shelf has it if it is there. */
  async #loadLast(game) {
    const answer = await call("load", { game });
    const record = shelved(keyOf(answer));
    await (record ? this.#sitting.resume(record) : this.#sitting.begin(answer, foreign(answer)));
  }

  #wireDialogs(opening) {
    // A dialog shows a failure itself, so the failure does not go to the session.
    const start = (route, fields) =>
      new Promise((resolve, reject) => this.#session.inTurn(() => this.#start(route, fields).then(resolve, reject)));
    const editor = new Editor(opening, start, () => this.#session.position);
    this.#chooser = new Chooser(opening, start);
    $("enter").onclick = () => {
      $("new-dialog").close();
      editor.open(this.#chooser.rules);
    };
  }

  /** Start the game of a request, or resume it if it is on the shelf. A won game is resumed only `evenIfWon`. */
  async #start(route, fields, { evenIfWon = false } = {}) {
    const answer = await call(route, { ...fields, autoplay: autoplayChoice() });
    const earlier = this.#sitting.record;
    const record = shelved(keyOf(answer));
    const notes = answer.warnings.map(sentence);
    const resume = () => this.#sitting.resume({ ...record, daily: fields.daily ?? record.daily });
    const goesOn = record?.begun && (evenIfWon || !record.won);
    const resumed = goesOn && (await resume().then(() => true, noteBrokenSave(notes)));
    if (!goesOn) await this.#sitting.begin(answer, { daily: fields.daily });
    // A kept game that does not load may be a later release's, so merely opening its deal leaves it on the shelf.
    else if (!resumed) await this.#sitting.open(answer, { daily: fields.daily, changed: record.changed });
    const offers = earlier?.key === keyOf(answer) ? {} : this.#wayBack(earlier);
    if (resumed && earlier) {
      say("You had begun this game, so it goes on.", { offers: { "Start again": () => this.restart(), ...offers } });
    } else if (notes.length || Object.keys(offers).length) {
      say(notes.join(" ") || "New game.", { offers });
    }
  }

  /** The offer to go back to a game that was in progress. */
  #wayBack(record) {
    if (!isInProgress(record)) return {};
    const replaces = record.key === this.#sitting.record.key;
    const back = async () => {
      // Unless the game on the table has taken its place, the shelf has that game, perhaps as another tab played on.
      if (!replaces && shelved(record.key)) await this.#sitting.resume(shelved(record.key));
      else await this.#sitting.begin(await call("load", { game: record.game }), { ...record, unsent: [] });
    };
    return { "Back to the last game": () => this.#session.inTurn(back, { replaces }) };
  }
}

const isInProgress = (record) => record?.begun && !record.won;

/** What is known of a game that was played elsewhere: its moves were not timed, and if it was won, that is no win here. */
const foreign = ({ position }) => ({ aided: position.moves > 0, id: position.won ? null : undefined });

const isRefusal = (error) => error.status >= 400 && error.status < 500;

/** A handler that notes why a kept game was refused, and lets any other failure through. */
function noteBrokenSave(notes) {
  return (error) => {
    if (!isRefusal(error)) throw error;
    notes.push(`The saved game could not be loaded. ${reason(error)}`);
  };
}
