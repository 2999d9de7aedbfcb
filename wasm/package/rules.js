// Reading which rules are asked for. What the rules allow is the engine's business.

import { isObject, oneOf, quote, wholeNumber, withFields } from "./checks.js";
import { ALIASES, CELL_RANGE, CHOICES, COLUMN_RANGE, PRESETS } from "./names.js";

const FREECELL = PRESETS.freecell;
const FIELDS = Object.keys(FREECELL);
/** The fields that decide how a position is played. The one other field is `dealing`. */
const RULES_OF_PLAY = FIELDS.filter((field) => field !== "dealing");

const SETTING = /(\w+) ?= ?([^\s,;]*)[,;]?/g;
const LONGEST_NAME = 200;

/** All the fields of some rules, from their name or from those fields that differ from FreeCell's. */
export function readRules(given = FREECELL, cells = undefined) {
  if (given === FREECELL && cells === undefined) return { ...FREECELL };
  if (typeof given !== "string" && !isObject(given)) {
    throw new TypeError(`rules must be an object or a name such as 'seahaven', not ${quote(given)}`);
  }
  const fields = typeof given === "string" ? named(given) : withFields(given, "rules", FIELDS);
  const rules = { ...FREECELL, ...fields, ...(cells !== undefined && { cells }) };
  rules.columns = Number(wholeNumber(rules.columns, "the number of columns", ...COLUMN_RANGE));
  rules.cells = Number(wholeNumber(rules.cells, "the number of cells", ...CELL_RANGE));
  for (const [field, choices] of Object.entries(CHOICES)) oneOf(rules[field], field, choices);
  // A way of dealing that is named after a preset fills that preset's columns.
  const needed = PRESETS[rules.dealing]?.columns ?? rules.columns;
  if (needed !== rules.columns) throw new RangeError(`${rules.dealing} is dealt into ${needed} columns, not ${rules.columns}`);
  return rules;
}

export const sameRules = (first, second) => FIELDS.every((field) => first[field] === second[field]);

/** The fields that a text such as "seahaven", "6x4" or "bakers_game cells=2" stands for. */
function named(name) {
  if (name.length > LONGEST_NAME) throw unknown(name);
  const text = name.toLowerCase().trim().replace(/\s+/g, " ");
  const changes = {};
  for (const [, field, value] of text.matchAll(SETTING)) {
    if (oneOf(field, "a rule", RULES_OF_PLAY) in changes) throw new RangeError(`the rule ${field} is given twice`);
    changes[field] = /^-?\d+$/.test(value) ? Number(value) : value;
  }
  const title = text.replace(SETTING, "").replace(/^[ ,;]+|[ ,;]+$/g, "");
  return { ...(title || !Object.keys(changes).length ? preset(title) : {}), ...changes };
}

function preset(title) {
  const size = title.match(/^(\d+) ?[x×] ?(\d+)$/);
  if (size) return { columns: Number(size[1]), cells: Number(size[2]) };
  const word = title.replace(/['’]/g, "").replace(/[ -]/g, "_");
  const name = Object.hasOwn(ALIASES, word) ? ALIASES[word] : word;
  if (!Object.hasOwn(PRESETS, name)) throw unknown(title);
  return PRESETS[name];
}

function unknown(name) {
  const presets = Object.keys(PRESETS).join(", ");
  return new RangeError(`there are no rules named ${quote(name)}: choose from ${presets}, or give columns and cells as in 6x4`);
}
