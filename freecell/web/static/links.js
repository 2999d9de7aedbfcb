// Turns a game into the fields of an address, and an address into a request for that game.

import { RANKS, SUITS } from "./cards.js";
import { refusal } from "./page.js";

const FIELDS = ["deal", "scheme", "level", "daily", "position", "cells", "rules"];
const MOST_NOTES = 3;
const NO_CARD = "0";

/** Whose deal numbers a link or a request means if it does not say. */
export const USUAL_SCHEME = "microsoft";

/** A date on the player's calendar, as "2027-01-31". */
export function dateOf(day = new Date()) {
  return new Date(Date.UTC(day.getFullYear(), day.getMonth(), day.getDate())).toISOString().slice(0, 10);
}

/** The fields that tell an answer's game from every other. */
function startOf({ game, position }) {
  const { number, scheme, rules } = position;
  if (number === null) return { position: writePosition(game.start), ...rules.fields };
  return { deal: number, ...(scheme !== USUAL_SCHEME && { scheme }), ...rules.fields };
}

export const keyOf = (answer) => String(new URLSearchParams(startOf(answer)));

/** The query that opens an answer's game, which is the challenge of the date `daily` if that is given. */
export function linkTo(answer, daily) {
  const { level } = answer.position;
  return `?${new URLSearchParams(daily ? { daily } : { ...startOf(answer), ...(level && { level }) })}`;
}

/** What a query asks for: the `fields` that are understood, and `notes` on the others. */
export function readLink(query) {
  const entries = [...new URLSearchParams(query)].map(([name, value]) => [name.toLowerCase(), value.trim()]);
  const [fields, notes] = [{}, []];
  for (const [name, value] of entries) {
    if (!FIELDS.includes(name)) notes.push(`The link's field "${name.slice(0, 30)}" is not understood.`);
    else if (name in fields) notes.push(`The link has "${name}" twice, and the first is used.`);
    else fields[name] = value;
  }
  return { fields, notes: notes.slice(0, MOST_NOTES) };
}

/** The [route, fields] that start the game of a link's fields. */
export function requestFor({ deal, scheme, level, daily, position, cells, rules }, { games }) {
  const table = { rules, cells: /^\d+$/.test(cells) ? Number(cells) : cells };
  // Levels and the daily challenge are in the pack's game. Any other link that names no game is FreeCell.
  const dealt = { ...table, rules: rules ?? games[0].name };
  const starts = Object.entries({ deal, daily, position }).filter(([, value]) => value !== undefined);
  if (starts.length > 1) throw refusal(`It has both "${starts[0][0]}" and "${starts[1][0]}".`);
  if (deal !== undefined) return ["new", { deal, scheme, graded: level ?? true, ...dealt }];
  if (scheme !== undefined) throw refusal('Its "scheme" needs a "deal".');
  if (daily !== undefined) return ["new", { daily: ["", "today"].includes(daily) ? dateOf() : daily, level, ...table }];
  if (position !== undefined) return ["new", { position: readPosition(position), graded: level ?? true, ...dealt }];
  return level === undefined ? ["draw", dealt] : ["new", { level, ...table }];
}

// A position is its columns, its cells and the top cards of its foundations, with "_" between those
// three and "-" between piles.

function writePosition({ columns, cells, foundations }) {
  const tops = Object.keys(SUITS).filter((suit) => foundations[suit]).map((suit) => RANKS[foundations[suit] - 1] + suit);
  const held = cells.map((card) => card ?? NO_CARD);
  return [columns.map((cards) => cards.join("")), held, tops].map((piles) => piles.join("-")).join("_");
}

function readPosition(text) {
  const parts = text.toUpperCase().split("_");
  if (parts.length !== 3) throw refusal('Its "position" is cut off or mistyped.');
  const [columns, cells, tops] = parts.map((part) => part.split("-"));
  return {
    columns: columns.map((column) => column.match(/..?/g) ?? []),
    cells: cells.map((card) => (card === NO_CARD ? null : card)).filter((card) => card !== ""),
    foundations: Object.fromEntries(tops.filter(Boolean).map((card) => [card.slice(1), RANKS.indexOf(card[0]) + 1])),
  };
}
