// The timer. It stands still while the page is hidden.

import { $ } from "./page.js";

/** Seconds as "4:07", or as "1:04:07". */
export function clockTime(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(rest)}`;
}

export class Clock {
  #counted = 0;
  /** When the stretch that is being timed began, or null. */
  #since = null;
  #running = false;

  constructor() {
    document.addEventListener("visibilitychange", () => this.run(this.#running));
    setInterval(() => this.#show(), 250);
  }

  get seconds() {
    return this.#counted + (this.#since === null ? 0 : (performance.now() - this.#since) / 1000);
  }

  /** Stop, and show this time. */
  set(seconds) {
    [this.#counted, this.#since] = [seconds, null];
    this.run(false);
  }

  run(running) {
    [this.#counted, this.#running] = [this.seconds, running];
    this.#since = running && !document.hidden ? performance.now() : null;
    this.#show();
  }

  #show() {
    const text = clockTime(this.seconds);
    if ($("time").textContent !== text) $("time").textContent = text;
  }
}
