// The game on the table: the last answer, and the player's actions that still wait for theirs.
//
// Actions are sent one at a time, in order. Meanwhile `piles` shows them as if they had been accepted,
// so a card lands at once. An action is one of these:
//   {card, places, open}   Move a card and all on it to the first of `places` that takes it, or without
//                          `places` to its best spot. With `open`, a longer run that ends in it may go.
//   {pile, places, open}   The same, for whichever card is then last in that pile.
//   {steps}                Redo so many steps, or undo them if the number is negative.
//   {route, fields}        Any other request about the game.
//   {task, replaces}       Call a function once all earlier actions are done. It `replaces` the game's moves, or not.
// All but the last are plain data, so that they can be kept through a reload.

import { find, landing, moved, pilesOf, taken } from "./piles.js";
import { call } from "./requests.js";

const UNREACHED = [0, 502, 503, 504];
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 8000;

const isRequest = (action) => Boolean(action.card || action.pile || action.steps || action.route);
const isChange = (action) => isRequest(action) || Boolean(action.replaces);

export class Session {
  /** The last answer, with the saved `game` and its `position`; null before the first. */
  answer = null;
  #waiting = [];
  #queue = Promise.resolve();
  /** The piles after each number of steps, where they have been seen. They let an undo show at once. */
  #trail = [];
  #page;

  /**
   * `page` is told of everything: changed() when `piles` may differ, answered(answer, route, piles before),
   * failed(error, cards) and unreached(whether). Its isRedo(move) says whether a move is the next one to redo.
   * Its prepare(whether the action changes the game) is awaited before each action.
   */
  constructor(page) {
    this.#page = page;
  }

  get position() {
    return this.answer.position;
  }

  get isBusy() {
    return this.#waiting.length > 0;
  }

  /** The waiting actions that can be kept. */
  get unsent() {
    return this.#waiting.filter(isRequest);
  }

  /** The `piles` as the waiting actions should leave them, the `options` still known to hold, and the cards `undecided`. */
  get expected() {
    const known = pilesOf(this.position);
    const trail = Object.assign(this.#trail.slice(), { [this.position.undo]: known });
    const undecided = [];
    let [piles, depth] = [known, this.position.undo];
    const untouched = (name) => piles.get(name) === known.get(name);
    const options = () =>
      this.position.options.filter(
        (move) => untouched(move.source) && untouched(landing(known, move.target, taken(known, move)[0])),
      );
    for (const action of this.#waiting) {
      if (action.steps) {
        depth = Math.max(0, depth + action.steps);
        piles = trail[depth] ?? piles;
      } else if (action.card || action.pile) {
        const move = meaning(action, piles, options());
        // The options are exact only for the first action. A later move gets the benefit of the doubt.
        if (move?.target && (move.listed || action !== this.#waiting[0])) {
          piles = moved(piles, move);
          trail.length = ++depth;
          trail.push(piles);
        } else if (move && !move.target) undecided.push(...taken(piles, move));
      }
    }
    return { piles, options: options(), undecided };
  }

  /** Add an action to the queue. Resolves to its answer or to what its task returns, and to undefined if it failed. */
  submit(action) {
    this.#waiting.push(action);
    this.#queue = this.#queue.then(async () => {
      try {
        await this.#page.prepare(isChange(this.#waiting[0]));
        return await this.perform(this.#waiting[0]);
      } catch (error) {
        this.#page.failed(error, error.cards ?? []);
      } finally {
        this.#waiting.shift();
        this.#page.changed();
      }
    });
    this.#page.changed();
    return this.#queue;
  }

  inTurn(task, { replaces = false } = {}) {
    return this.submit({ task, replaces });
  }

  /** Forget the waiting actions that would change the game, and say whether there were any. */
  dropChanges() {
    const hadAny = this.#waiting.some(isChange);
    this.#waiting = this.#waiting.map((action) => (isChange(action) ? {} : action));
    return hadAny;
  }

  /** Take an answer of a route as the game on the table. Only a task may call this. */
  adopt(answer, route) {
    const before = this.answer && pilesOf(this.position);
    const { undo } = answer.position;
    if (route === "load") this.#trail = [];
    else if (route !== "undo" && route !== "redo") this.#trail.splice(undo);
    this.#trail[undo] = pilesOf(answer.position);
    this.answer = answer;
    return this.#page.answered(answer, route, before);
  }

  /** Carry out an action now. Only a task may call this. */
  async perform(action) {
    if (action.task) return action.task();
    if (!this.answer || !isRequest(action)) return;
    const piles = pilesOf(this.position);
    const move = (action.card || action.pile) && meaning(action, piles, this.position.options);
    if (move === null) return;
    const [route, fields] = move ? this.#requestFor(move) : requestFor(action);
    const answer = await this.#persist(route, { game: this.answer.game, ...fields }).catch((error) => {
      throw Object.assign(error, { cards: move ? taken(piles, move) : [] });
    });
    // The answer now stands for the action, whose place in the queue is held until the page has shown it.
    this.#waiting[0] = {};
    await this.adopt(answer, route);
    return answer;
  }

  #requestFor({ source, target, count }) {
    if (!target) return ["best", { source, count }];
    const move = { source, target, count };
    return this.#page.isRedo(move) ? ["redo", {}] : ["play", { move }];
  }

  /** Ask until the server is reached. It keeps no games, so asking twice does no harm. */
  async #persist(route, fields) {
    for (let pause = FIRST_RETRY_MS; ; pause = Math.min(2 * pause, LAST_RETRY_MS)) {
      try {
        const answer = await call(route, fields);
        if (pause > FIRST_RETRY_MS) this.#page.unreached(false);
        return answer;
      } catch (error) {
        if (!UNREACHED.includes(error.status)) throw error;
        this.#page.unreached(true);
        await new Promise((resume) => setTimeout(resume, pause));
      }
    }
  }
}

function requestFor({ steps, route, fields }) {
  return steps ? [steps < 0 ? "undo" : "redo", { steps: Math.abs(steps) }] : [route, fields];
}

/**
 * The move that an action means: {source, target, count, listed}, or null if there is nothing to do.
 * It is `listed` if it is among the options. It has no target if no best spot is known.
 */
function meaning({ card, pile, places, open }, piles, options) {
  const deepest = card ?? piles.get(pile)?.cards.at(-1);
  // Another game, with other piles, may have come to the table since.
  if (!deepest || places?.some((place) => !piles.has(landing(piles, place, deepest)))) return null;
  const { pile: source, cards, home } = find(piles, deepest);
  // Autoplay may have sent the card home since the player took it.
  if (home || places?.[0] === source) return null;
  const own = options.filter((move) => move.source === source && (open || move.count === cards.length));
  const to = (place) => own.filter((move) => move.target === place).sort((a, b) => b.count - a.count);
  const [listed] = places ? places.flatMap(to) : own;
  return listed ? { ...listed, listed: true } : { source, target: places?.[0], count: cards.length };
}
