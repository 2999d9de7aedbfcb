// Reads a JSON list of requests, each [route, fields], and prints the static site's reply to each.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { respond } = await import(pathToFileURL(`${process.argv[2]}/table/routes.js`));
const requests = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(await Promise.all(requests.map((request) => respond(...request)))));
