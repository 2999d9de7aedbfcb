// Uses the package as a TypeScript program would. It is only compiled.

import { type Advice, type Game, IllegalMoveError, load } from "./freecell.js";

export async function play(json: string): Promise<string> {
  const fc = await load();
  const pack = fc.pack(json);
  const game: Game = fc.game(pack.pick("hard", { seed: 1 }), { autoplay: true });
  const advice: Advice | null = game.advise({ timeout: 1 });
  if (advice) game.play(advice.move);
  game.autoplay = "greedy";
  // @ts-expect-error A game's board is read-only.
  game.board = fc.deal(1);
  // @ts-expect-error There is no such kind of autoplay.
  game.autoplay = "eager";
  const others = [new fc.Game(617), fc.Game.new("easy", { deals: pack }), fc.Game.fromJson(game.toJSON())];
  const result = fc.solve(pack.daily(new Date()), { mode: "par" });
  if (result.status === "solved") fc.play(others[0].board, result.moves, { source: "1", target: "a" });
  const error: IllegalMoveError = fc.whyStuck(game.board, "1", 2);
  return error.message + game.toJson();
}
