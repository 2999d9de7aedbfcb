// Every request of the page goes through here. This site has no server: workers answer instead.

// Searches have a worker of their own, so that a move never waits for one.
const SEARCHES = ["draw", "hint", "solution", "review"];

const failure = (message, status) => Object.assign(new Error(message), { status });

/** Starts a worker, and gives the function that asks it. */
function startWorker() {
  const worker = new Worker(new URL("../table/worker.js", import.meta.url), { type: "module" });
  const waiting = new Map();
  let [asked, broken] = [0, null];
  worker.onmessage = ({ data: { id, answer, error, status } }) => {
    const { resolve, reject } = waiting.get(id);
    waiting.delete(id);
    if (answer) resolve(answer);
    else reject(failure(error, status));
  };
  worker.onerror = () => {
    broken = failure("The solver could not be loaded. Reload the page.", 500);
    for (const { reject } of waiting.values()) reject(broken);
  };
  return (route, fields) =>
    new Promise((resolve, reject) => {
      if (broken) throw broken;
      waiting.set(++asked, { resolve, reject });
      worker.postMessage({ id: asked, route, fields });
    });
}

const [askMover, askSearcher] = [startWorker(), startWorker()];

// Without this, as on a site that is not served over HTTPS, the page still plays offline until it is closed.
navigator.serviceWorker?.register(new URL("../offline.js", import.meta.url)).catch(() => {});

/** The answer of a route. A failure is an Error with the `status` that a server would have given. */
export async function call(route, fields = {}) {
  // The page opens only when both workers are loaded, so it needs the network no more.
  if (route === "opening") await askSearcher(route, fields);
  return (SEARCHES.includes(route) ? askSearcher : askMover)(route, fields);
}
