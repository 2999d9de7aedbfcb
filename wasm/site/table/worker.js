// Answers the table's requests as the served table does (docs/table.md), in a Web Worker.

import { respond } from "./routes.js";

onmessage = async ({ data: { id, route, fields } }) => postMessage({ id, ...(await respond(route, fields)) });
