// What the browser keeps for this address. It may refuse, and then nothing outlives the page.

const SHELF_SIZE = 50;

const key = (name) => `freecell:${location.pathname.replace(/index\.html$/, "")}:${name}`;
/** Key -> the value that the browser would not take. It gives way to what another tab has written since. */
const refused = new Map();
addEventListener("storage", (event) => refused.delete(event.key));

export function keep(name, value) {
  try {
    localStorage.setItem(key(name), JSON.stringify(value));
    refused.delete(key(name));
  } catch {
    refused.set(key(name), value);
  }
}

export function kept(name) {
  try {
    return refused.get(key(name)) ?? JSON.parse(localStorage.getItem(key(name)));
  } catch {
    return null;
  }
}

/** A kept list of objects. Anything else that is found under its name is left out. */
export function keptList(name) {
  const list = kept(name);
  return Array.isArray(list) ? list.filter((item) => item instanceof Object) : [];
}

/** Call `changed()` whenever another tab writes under this name. */
export function watch(name, changed) {
  addEventListener("storage", (event) => event.key === key(name) && changed());
}

// The shelf holds a record for each of the games last played, under a `key` that names its start.
// The saved game that was last opened or played is also kept alone, as "game".

/** Put a record first on the shelf. Only a game with an accepted move needs room, and won games give theirs up first. */
export function shelve(record) {
  const others = keptList("shelf").filter((other) => other.key !== record.key && other.begun);
  if (record.begun && !record.unsent?.length) {
    // With no won game the index is -1, which is that of the game played longest ago.
    while (others.length >= SHELF_SIZE) others.splice(others.findLastIndex((other) => other.won), 1);
  }
  keep("shelf", [record, ...others]);
}

export const shelved = (wanted) => keptList("shelf").find((record) => record.key === wanted);
