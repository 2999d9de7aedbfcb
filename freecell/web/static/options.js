// The dialog of help and options, which also shares, saves and opens games.

import { $, make, refusal } from "./page.js";
import { keep, kept } from "./storage.js";

const LARGEST_SAVE = 2 ** 20;

export const autoplayChoice = () => $("autoplay").value;

/** Show the rules and the autoplay of a game that has just come to the table. */
export function showOptions({ rules, autoplay }) {
  $("rules-title").textContent = rules.title;
  $("rules-help").textContent = rules.help;
  $("autoplay").value = { true: "safe", false: "off" }[autoplay] ?? autoplay;
}

/** `loadGame(game)` puts a saved game on the table. */
export function wireOptions(session, input, loadGame) {
  input.singleTap = $("single-tap").checked = kept("single tap") === true;
  $("single-tap").onchange = ({ target }) => keep("single tap", (input.singleTap = target.checked));
  $("autoplay").value = kept("autoplay") ?? "off";
  $("autoplay").onchange = () => {
    keep("autoplay", autoplayChoice());
    session.submit({ route: "autoplay", fields: { enabled: autoplayChoice() } });
  };
  $("help").onclick = () => {
    const text = session.answer?.position.text;
    $("as-text").hidden = !text;
    $("position-text").value = text ?? "";
    $("link").value = location.href;
    $("copy").textContent = "Copy";
    $("help-dialog").showModal();
  };
  $("copy").onclick = async () => {
    $("link").select();
    // Without HTTPS there is no clipboard, and the player copies the selected text.
    await navigator.clipboard?.writeText($("link").value).then(() => ($("copy").textContent = "Copied"), () => {});
  };
  $("save").onclick = () => session.inTurn(() => download(session.answer));
  $("open").onclick = () => $("open-file").click();
  $("open-file").onchange = ({ target }) => {
    const [file] = target.files;
    target.value = "";
    $("help-dialog").close();
    if (file) session.inTurn(async () => loadGame(await savedGame(file)));
  };
}

function download({ game, position }) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(game)], { type: "application/json" }));
  make("a", { href, download: `freecell-${position.number ?? "position"}.json` }).click();
  URL.revokeObjectURL(href);
}

async function savedGame(file) {
  if (file.size > LARGEST_SAVE) throw refusal(`The file ${file.name} is too large to be a saved game.`);
  try {
    return JSON.parse(await file.text());
  } catch {
    throw refusal(`The file ${file.name} is not a saved game: it is not JSON.`);
  }
}
