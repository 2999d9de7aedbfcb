// Answers the table's requests as the served table does (docs/table.md), in a Web Worker.

import { Engine } from "../engine.js";
import { respond } from "./routes.js";

const loading = Engine.load();

onmessage = async ({ data: { id, route, fields } }) => {
  const reply = await loading.then(
    (engine) => respond(engine, route, fields),
    (error) => ({ error: `The solver could not be loaded: ${error.message}`, status: 500 }),
  );
  postMessage({ id, ...reply });
};
