// Asks for hints, solutions and reviews. These search, so they run beside the session's queue and play goes on meanwhile.

import { withSigns } from "./cards.js";
import { $, counted, say } from "./page.js";
import { call } from "./requests.js";

const THINKING_AFTER_MS = 300;

export class Adviser {
  #session;
  #page;
  /** Route -> the answer that it is being asked about. */
  #asking = new Map();

  /** `page` gives play(move), point(move, cards), travel(steps), showSolution(steps) and showReview(review). */
  constructor(session, page) {
    this.#session = session;
    this.#page = page;
  }

  hint() {
    return this.#search("hint", ({ hint }) => {
      if (!hint.move) return this.#explain(hint);
      this.#page.point(hint.move, hint.cards);
      say(withSigns(`${hint.message} ${hint.reason}`), { offers: { "Play it": () => this.#page.play(hint.move) } });
    });
  }

  solve() {
    return this.#search("solution", ({ hint, solution }) => {
      if (!hint.move) return this.#explain(hint);
      say("");
      this.#page.showSolution(solution);
    });
  }

  review() {
    return this.#search("review", ({ review }) => {
      say(review.move ? "" : review.message, { refusal: review.status !== "winnable" });
      if (review.move) this.#page.showReview(review);
    });
  }

  /** Say why there is no move to advise, and offer the ways out of a lost game. */
  #explain({ status, message, undo }) {
    const ways = { [`Undo ${counted(undo, "move")}`]: () => this.#page.travel(-undo), Review: () => this.review() };
    say(message, { refusal: status !== "won", offers: undo ? ways : {} });
  }

  /** Ask about the position that the waiting actions lead to. The answer to a position since left is dropped. */
  async #search(route, use) {
    const session = this.#session;
    const asked = await session.inTurn(() => session.answer);
    if (!asked || this.#asking.get(route) === asked) return;
    const isCurrent = () => session.answer === asked && !session.unsent.length;
    this.#asking.set(route, asked);
    this.#showBusy();
    const slow = setTimeout(() => isCurrent() && say("Thinking…"), THINKING_AFTER_MS);
    const request = call(route, { game: asked.game });
    await request.catch(() => {});
    clearTimeout(slow);
    await session.inTurn(async () => {
      if (!isCurrent()) return;
      const answer = await request;
      // The saved game now holds the plan that keeps hints from going in circles.
      await session.adopt(answer, route);
      use(answer);
    });
    if (this.#asking.get(route) === asked) this.#asking.delete(route);
    this.#showBusy();
  }

  #showBusy() {
    $("hint").ariaBusy = String(this.#asking.has("hint") || this.#asking.has("review"));
    $("solve").ariaBusy = String(this.#asking.has("solution"));
  }
}
