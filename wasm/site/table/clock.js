// What one request may spend on searching. These are the served table's defaults.

const SECONDS = 5;
const MAX_MEMORY = 2 ** 28;

/** Starts on a request's time. */
export class Clock {
  #deadline = performance.now() + 1000 * SECONDS;

  get secondsLeft() {
    return Math.max(0, this.#deadline - performance.now()) / 1000;
  }

  /** The limits for one more search. */
  get limits() {
    return { maxMemory: MAX_MEMORY, timeout: Math.max(this.secondsLeft, SECONDS / 100) };
  }
}
