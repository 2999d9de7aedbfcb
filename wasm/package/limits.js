// The limits of one call. Each of its searches has the states and the memory to itself, and all share the time.

import { isGiven, quote, withFields } from "./checks.js";
import { UndecidedError } from "./errors.js";
import { DEFAULT_MEMORY } from "./names.js";

/** The option for each limit that a result can name. */
export const OPTIONS = { states: "maxStates", memory: "maxMemory", time: "timeout" };

export class Limits {
  maxStates = Infinity;
  maxMemory = DEFAULT_MEMORY;
  timeout = Infinity;
  #started = performance.now();

  /** From a call's options, which may also have the fields named in `others`. */
  constructor(options = {}, others = []) {
    withFields(options, "the options", [...others, ...Object.values(OPTIONS)]);
    for (const name of Object.values(OPTIONS).filter((each) => isGiven(options[each]))) {
      const value = options[name];
      if (!["number", "bigint"].includes(typeof value) || !(value >= 0)) {
        throw new RangeError(`${name} must be a number that is at least 0, not ${quote(value)}`);
      }
      this[name] = Number(value);
    }
  }

  get secondsLeft() {
    return Math.max(0, this.timeout - (performance.now() - this.#started) / 1000);
  }
}

/** A search's result, if it has a verdict. */
export function decided(result) {
  const { status, states, limit } = result;
  if (status !== "unknown") return result;
  const cause = limit in OPTIONS ? `the limit on ${limit} was reached; raise ${OPTIONS[limit]}` : "the system refused more memory";
  throw new UndecidedError(`undecided after ${states.toLocaleString("en-US")} positions: ${cause}`);
}
