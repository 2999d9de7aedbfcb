// Reads a JSON list of calls, each [function, ...arguments], and prints the result of each.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const fc = await (await import(pathToFileURL(`${process.argv[2]}/freecell.js`))).load();

function attempt(action) {
  try {
    return action() ?? null;
  } catch (error) {
    return { thrown: error.name, message: error.message };
  }
}

/** Each of an object's members, named in camel case, with its arguments if it is a method. */
const each = (object, calls) =>
  calls.map(([name, ...given]) =>
    attempt(() => {
      if (typeof object[name] === "function") return object[name](...given);
      return given.length ? (object[name] = given[0]) : object[name];
    }),
  );

const functions = {
  ...fc,
  /** Make a game, and then these calls. A start of {pack, index} is a pack's deal. */
  inGame(start, options, calls) {
    const game = fc.game(start?.pack ? fc.pack(start.pack).deals[start.index] : start, options);
    const members = {
      followHints() {
        for (let move; (move = game.hint()); ) game.play(move);
        return game.moves.length;
      },
      copied: () => game.copy().toJSON(),
    };
    return calls.flatMap((call) => each(call[0] in members ? members : game, [call]));
  },
  stuckBecause: (...given) => fc.whyStuck(...given).message,
  inPack: (json, calls) => each(fc.pack(json), calls),
  newGame: (level, json, seed) => fc.Game.fromJson(fc.Game.new(level, { deals: fc.pack(json), seed }).toJson()),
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

// {"bigint": "5"} stands for 5n, and {"date": [2027, 0, 31]} for that Date.
const revive = (_, value) => (value?.bigint ? BigInt(value.bigint) : Array.isArray(value?.date) ? new Date(...value.date) : value);
const results = each(functions, JSON.parse(readFileSync(0, "utf8"), revive));
console.log(JSON.stringify(results, (_, value) => (typeof value === "bigint" ? { bigint: String(value) } : value)));
