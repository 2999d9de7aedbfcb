// The JSON API and the browser's storage. Addresses are relative, so the app can be mounted anywhere.

/** A request that failed; `status` is 0 when the server was not reached. */
export class ApiError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export async function call(route, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let response;
  try {
    response = await fetch(`api/${route}`, body ? post : {});
  } catch {
    throw new ApiError("The server does not answer. Your game is kept: start the server again to go on.", 0);
  }
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  throw new ApiError(answer?.error ?? `The server answered with status ${response.status}.`, response.status);
}

// A tab keeps its own game in session storage; a new tab takes up the latest from local storage.
// A browser may refuse either, and then the game just does not outlive the page.
const STORES = ["sessionStorage", "localStorage"];
const key = (name) => `freecell:${location.pathname}:${name}`;

export function keep(name, value) {
  for (const store of STORES) {
    try {
      window[store].setItem(key(name), JSON.stringify(value));
    } catch {
      continue;
    }
  }
}

export function kept(name) {
  for (const store of STORES) {
    try {
      const value = JSON.parse(window[store].getItem(key(name)));
      if (value !== null) return value;
    } catch {
      continue;
    }
  }
  return null;
}
