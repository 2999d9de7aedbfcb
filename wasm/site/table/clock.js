// What one request may spend on searching. These are the served table's defaults.

export const LIMITS = { maxMemory: 2 ** 28, timeout: 5 };

/** Starts on a request's time. */
export class Clock {
  #deadline = performance.now() + 1000 * LIMITS.timeout;

  /** The limits for one more search. */
  get limits() {
    return { ...LIMITS, timeout: Math.max(0, this.#deadline - performance.now()) / 1000 };
  }
}
