// A service worker that keeps the site's files, so that it opens with no network. The build writes the
// two lines above. A new VERSION makes the browser fetch all the files again.

const PREFIX = `freecell ${registration.scope} `;
const CACHE = PREFIX + VERSION;

async function keepFiles() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  await skipWaiting();
}

async function dropOlderFiles() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

async function kept(address) {
  const response = await (await caches.open(CACHE)).match(address);
  // Some hosts redirect index.html to its folder, and a browser refuses to open a redirected copy.
  return response?.redirected ? new Response(response.body, response) : response;
}

addEventListener("install", (event) => event.waitUntil(keepFiles()));
addEventListener("activate", (event) => event.waitUntil(dropOlderFiles()));
addEventListener("fetch", (event) => {
  // A link names its game in the query, and is the same page whatever that is.
  const [address] = event.request.url.split(/[?#]/);
  const file = address.slice(registration.scope.length) || "index.html";
  if (!address.startsWith(registration.scope) || !FILES.includes(file)) return;
  event.respondWith(kept(file).then((response) => response ?? fetch(event.request)));
});
