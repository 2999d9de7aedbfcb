// Every request of the page goes through here. Addresses are relative, so the app can be mounted anywhere.

const failure = (message, status) => Object.assign(new Error(message), { status });

/** The answer of a route. A failure is an Error with the HTTP `status`, which is 0 if the server was not reached. */
export async function call(route, fields) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(fields) };
  let response;
  try {
    response = await fetch(`api/${route}`, fields ? post : {});
  } catch {
    throw failure("The server does not answer.", 0);
  }
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  if (response.ok) throw failure("The server's answer was cut off.", 0);
  throw failure(answer?.error ?? `The server answered with status ${response.status}.`, response.status);
}
