// What the browser keeps for this address. It may refuse, and then nothing outlives the page.

const SHELF_SIZE = 50;

const key = (name) => `freecell:${location.pathname.replace(/index\.html$/, "")}:${name}`;
const refused = new Map();

export function keep(name, value) {
  try {
    localStorage.setItem(key(name), JSON.stringify(value));
    refused.delete(name);
  } catch {
    refused.set(name, value);
  }
}

export function kept(name) {
  try {
    return refused.get(name) ?? JSON.parse(localStorage.getItem(key(name)));
  } catch {
    return null;
  }
}

/** A kept list of objects. Anything else that is found under its name is left out. */
export function keptList(name) {
  const list = kept(name);
  return Array.isArray(list) ? list.filter((item) => item instanceof Object) : [];
}

// The shelf holds a record for each of the games last played, under a `key` that names its start.
// The saved game of the latest is also kept alone, as "game", which is all that older pages kept.

export function shelve(record) {
  const others = keptList("shelf").filter((other) => other.key !== record.key && other.begun);
  keep("shelf", [record, ...others].slice(0, SHELF_SIZE));
  keep("game", record.game);
}

export const shelved = (wanted) => keptList("shelf").find((record) => record.key === wanted);
