// Checks of arguments, and the wording that errors share.

const LONGEST_QUOTE = 40;

/** A value as an error shows it. */
export function quote(value) {
  if (typeof value === "string") return `'${value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value}'`;
  if (Array.isArray(value)) return "an array";
  if (typeof value === "function") return "a function";
  return isObject(value) ? "an object" : String(value);
}

export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** "no cards", "1 card" or "3 cards". */
export const counted = (count, noun) => `${count || "no"} ${noun}${count === 1 ? "" : "s"}`;

/** `value`, if it is a whole number or a BigInt from `low` to `high`. */
export function wholeNumber(value, name, low, high) {
  const isWhole = Number.isSafeInteger(value) || typeof value === "bigint";
  if (isWhole && low <= value && value <= high) return value;
  const [first, last] = [low, high].map((end) => end.toLocaleString("en-US"));
  const advice = Number.isInteger(value) && low <= value && value <= high ? "; so large a number must be a BigInt" : "";
  const Kind = isWhole || typeof value === "number" ? RangeError : TypeError;
  throw new Kind(`${name} must be a whole number from ${first} to ${last}, not ${quote(value)}${advice}`);
}

export function oneOf(value, name, choices) {
  if (choices.includes(value)) return value;
  throw new RangeError(`${name} must be one of ${choices.map(quote).join(", ")}, not ${quote(value)}`);
}

/** `value`, if it is an object with no other fields than these. */
export function withFields(value, name, fields) {
  if (!isObject(value)) throw new TypeError(`${name} must be an object, not ${quote(value)}`);
  for (const field of Object.keys(value)) oneOf(field, `a field of ${name}`, fields);
  return value;
}

export const isGiven = (value) => value !== undefined && value !== null;

/** What `read` returns. Any error of its own is said to be about `name`. */
export function within(name, read) {
  try {
    return read();
  } catch (error) {
    error.message = `${name}: ${error.message}`;
    throw error;
  }
}

/** The object that a JSON text holds, if it has this `format`. An object is taken as it is. */
export function readDocument(given, name, format) {
  const fields = typeof given === "string" ? within(`a ${name} must be JSON`, () => JSON.parse(given.replace(/^\ufeff/, ""))) : given;
  if (fields?.format !== format) throw new Error(`this is not a ${name}: it lacks "format": "${format}"`);
  return fields;
}
