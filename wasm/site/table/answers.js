// What every answer holds: the saved game, and all that the page needs to show it.

import { cellPlaces, columnPlaces, emptyAmong, isWon, pile } from "../boards.js";
import { counted } from "../checks.js";
import { isColumn, placeName } from "../moves.js";
import { HOME, PLACES, PRESETS } from "../names.js";
import { FREECELL, RULES_OF_PLAY, sameRules } from "../rules.js";
import { SENTENCES, TITLES } from "./names.js";
import { writeSave } from "./saves.js";

const named = ({ source, target, count }) => ({ source: PLACES[source], target: PLACES[target], count });

/** The answer for a game, in which `played` were just made from the board `before`. */
export function answer(game, before = game.board, played = []) {
  const { engine, board, number, level, par, autoplay } = game;
  const [columns, cells] = [columnPlaces(board), cellPlaces(board)].map((places) => places.map((place) => PLACES[place]));
  const position = {
    ...board,
    places: { columns, cells, foundation: PLACES[HOME] },
    options: options(engine, board).map(named),
    won: isWon(board),
    can_finish: engine.finishingMoves(board).length > 0,
    moves: game.moveCount,
    undo: game.history.length,
    redo: game.future.length,
    ...{ number, level, par, autoplay },
    rules: describeRules(board.rules),
  };
  const described = played.map((move) => {
    const description = describe(before, move);
    before = engine.play(before, [move]);
    return description;
  });
  return { game: writeSave(game), position, played: described };
}

/** A legal move, with its cards and in words. */
export function describe(board, move) {
  const cards = pile(board, move.source).slice(-move.count);
  const base = pile(board, move.target).at(-1);
  const where = !isColumn(move.target) ? "" : base ? `${base} in ` : "empty ";
  return { ...named(move), cards, words: `Move ${cards.join(" ")} from ${placeName(move.source)} to ${where}${placeName(move.target)}` };
}

/** The ranked moves with every free cell and empty column as a target, and then those from cell to cell. */
function options(engine, board) {
  const [cells, columns] = [cellPlaces(board), columnPlaces(board)].map((places) => emptyAmong(board, places));
  const alike = (target) => [cells, columns].find((places) => places.includes(target)) ?? [target];
  const held = cellPlaces(board).filter((place) => !cells.includes(place));
  return [
    ...engine.rankedMoves(board).flatMap((move) => alike(move.target).map((target) => ({ ...move, target }))),
    ...held.flatMap((source) => cells.map((target) => ({ source, target, count: 1 }))),
  ];
}

/** The shortest text that readRules reads as these rules: "seahaven", "6x4" or "bakers_game cells=2". */
function rulesText(rules) {
  const texts = Object.entries(PRESETS)
    .filter(([, preset]) => preset.dealing === rules.dealing)
    .map(([name, preset]) => [name, ...RULES_OF_PLAY.filter((rule) => rules[rule] !== preset[rule]).map((rule) => `${rule}=${rules[rule]}`)]);
  const [closest] = texts.sort((first, second) => first.length - second.length);
  const isResizedFreeCell = closest.length > 1 && sameRules(rules, { ...FREECELL, columns: rules.columns, cells: rules.cells });
  return isResizedFreeCell ? `${rules.columns}x${rules.cells}` : closest.join(" ");
}

/** Rules as a player chooses them: a preset, perhaps with other columns and cells. */
function describeRules(rules) {
  const { columns, cells } = rules;
  const game = Object.keys(PRESETS).find((name) => sameRules(rules, { ...PRESETS[name], columns, cells })) ?? null;
  const preset = game ? PRESETS[game] : rules;
  const [name, ...settings] = rulesText(preset).split(" ");
  const title = [TITLES[name] + (settings.length ? ` (${settings.join(" ")})` : "")];
  if (columns !== preset.columns) title.push(counted(columns, "column"));
  if (cells !== preset.cells) title.push(counted(cells, "cell"));
  // FreeCell with other columns has a name, such as "6x2", that already gives the cells.
  const base = columns !== preset.columns ? rules : preset;
  const fields = { ...(!sameRules(base, FREECELL) && { rules: rulesText(base) }), ...(base.cells !== cells && { cells }) };
  const goal = ["Build each suit from ace to king on the foundations.", ...(cells ? ["A cell holds one card."] : [])];
  const help = [...goal, ...SENTENCES[`${rules.build} ${rules.fill} ${rules.runs}`]].join(" ");
  return { game, title: title.join(", "), help, fields };
}
