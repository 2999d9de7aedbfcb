// Rules in a player's words, and as the fields of a link.

import { counted } from "../checks.js";
import { PRESETS, SENTENCES, TITLES } from "./names.js";

const FREECELL = PRESETS.freecell;

const differences = (rules, others) => Object.keys(FREECELL).filter((rule) => rules[rule] !== others[rule]);

export const sameRules = (first, second) => !differences(first, second).length;

/** The shortest text that names these rules: "seahaven", "6x4" or "bakers_game cells=2". */
function rulesText(rules) {
  const texts = Object.entries(PRESETS)
    .filter(([, preset]) => preset.dealing === rules.dealing)
    .map(([name, preset]) => [name, ...differences(rules, preset).map((rule) => `${rule}=${rules[rule]}`)]);
  const [closest] = texts.sort((first, second) => first.length - second.length);
  const isResizedFreeCell = closest.length > 1 && sameRules(rules, { ...FREECELL, columns: rules.columns, cells: rules.cells });
  return isResizedFreeCell ? `${rules.columns}x${rules.cells}` : closest.join(" ");
}

/** Rules as a player chooses them: a preset, perhaps with other columns and cells. */
export function describeRules(rules) {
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
