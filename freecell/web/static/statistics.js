// The player's results, kept in the browser, and the figures that follow from them.
// A result is {id, kind, daily}, and for a win also {won, moves, seconds, aided}.

import { clockTime } from "./clock.js";
import { dateOf } from "./links.js";
import { $, make } from "./page.js";
import { keep, keptList } from "./storage.js";

/** Add a game's result, or update it. A game's first win is the one that stands. */
export function noteResult(result) {
  const results = keptList("results");
  const at = results.findIndex(({ id }) => id === result.id);
  if (at < 0) keep("results", [...results, result]);
  else if (result.won && !results[at].won) keep("results", results.with(at, result));
}

/** The `current` and the `best` streak of wins. The game on the table, `playing`, ends none while it is unfinished. */
export function streaks(playing) {
  let [current, best] = [0, 0];
  for (const { id, won } of keptList("results")) {
    if (won || id !== playing) current = won ? current + 1 : 0;
    best = Math.max(best, current);
  }
  return { current, best };
}

export const wonDaily = (date) => keptList("results").some(({ daily, won }) => won && daily === date);

/** How many days in a row have a won challenge, up to today or, while today's is open, yesterday. */
function dailyStreak() {
  const day = new Date();
  const back = () => day.setDate(day.getDate() - 1);
  if (!wonDaily(dateOf(day))) back();
  let days = 0;
  for (; wonDaily(dateOf(day)); back()) days += 1;
  return days;
}

export function showStatistics(playing) {
  const results = keptList("results");
  const wins = results.filter((result) => result.won).length;
  const { current, best } = streaks(playing);
  const rate = results.length ? `${Math.round((100 * wins) / results.length)}%` : "–";
  const figures = { played: results.length, won: wins, rate, streak: current, best, daily: dailyStreak() };
  for (const [name, value] of Object.entries(figures)) $(`stat-${name}`).textContent = value;
  const kinds = [...new Set(results.map((result) => result.kind))].sort();
  $("stat-kinds").hidden = $("stat-clear").hidden = !results.length;
  $("stat-rows").replaceChildren(...kinds.map((kind) => row(kind, results.filter((result) => result.kind === kind))));
  $("stat-clear").onclick = () => {
    if (!confirm("Forget all your results?")) return;
    keep("results", []);
    showStatistics(playing);
  };
}

function row(kind, results) {
  const wins = results.filter((result) => result.won);
  const unaided = wins.filter((result) => !result.aided);
  const least = (name, write) => (unaided.length ? write(Math.min(...unaided.map((result) => result[name]))) : "–");
  const cells = [`${wins.length} of ${results.length}`, least("seconds", clockTime), least("moves", String)];
  return make("tr", {}, make("th", { scope: "row" }, kind), ...cells.map((text) => make("td", {}, text)));
}
