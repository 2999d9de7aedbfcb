// Reads a JSON list of calls, each [function, ...arguments], and prints the result of each.
// Beside the package's functions there is "respond", which answers a request of the site's page.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const module = (name) => import(pathToFileURL(`${process.argv[2]}/${name}`));
const fc = await (await module("freecell.js")).load();
const engine = await (await module("engine.js")).Engine.load();
const { respond } = await module("table/routes.js");

const functions = {
  ...fc,
  respond: (route, fields) => respond(engine, route, fields),
  /** Follow the hints in several games by turns, as a game with autoplay would, and give the last boards. */
  followHints(boards) {
    for (let turn = 0; turn < 300; turn++) {
      boards = boards.map((board) => {
        const hint = fc.hint(board);
        if (!hint) return board;
        const after = fc.play(board, hint);
        return fc.play(after, fc.safeMoves(after));
      });
    }
    return boards;
  },
};

// {"bigint": "5"} stands for 5n.
const calls = JSON.parse(readFileSync(0, "utf8"), (_, value) => (value?.bigint ? BigInt(value.bigint) : value));
const results = calls.map(([name, ...given]) => {
  try {
    return functions[name](...given);
  } catch (error) {
    return { thrown: error.name, message: error.message };
  }
});
console.log(JSON.stringify(results));
