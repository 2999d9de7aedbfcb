// The page: holds the server's last answer, shows it, and wires the controls.

import { ApiError, call, keep, kept } from "./api.js";
import { withSigns } from "./cards.js";
import { Input } from "./input.js";
import { Stepper } from "./stepper.js";
import { Table } from "./table.js";

const $ = (id) => document.getElementById(id);
const sentence = (text) => text[0].toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** The server's last answer: the saved `game` and the `position` to show. */
let state = null;
let queue = Promise.resolve();
let waiting = 0;
let searching = false;
let winTimer;

const table = new Table($("table"));
const controls = { position: () => state.position, inTurn, move, best, travel, point, announce };
const input = new Input(table, controls);
const stepper = new Stepper(controls);

/** Run a task after all earlier ones, so that quick input always meets the position it was meant for. */
function inTurn(task) {
  waiting += 1;
  $("table").ariaBusy = "true";
  queue = queue.then(task).catch(complain).finally(() => ($("table").ariaBusy = String(--waiting > 0)));
  return queue;
}

/** Show a message, with a button if there is an `offer` of {label, task}. */
function say(text, { refusal = false, offer } = {}) {
  $("message").textContent = text;
  $("notice").classList.toggle("refusal", refusal);
  $("offer").hidden = !offer;
  $("offer").textContent = offer?.label ?? "";
  const meantFor = state?.position;
  $("offer").onclick = () => inTurn(() => state?.position === meantFor && offer.task());
}

function announce(text) {
  $("announcer").textContent = text;
}

function complain(error) {
  if (!(error instanceof ApiError)) reportError(error);
  say(withSigns(sentence(error.message)), { refusal: true });
}

/** Light up a move's cards and where they go. */
function point(move) {
  table.mark("hinted", move?.cards ?? []);
  table.markLandings("goal", move ? [move.target] : [], move?.cards[0]);
}

const title = ({ number }) => (number === null ? "Custom position" : `Deal ${number}`);

function adopt(answer, { dealt = false } = {}) {
  const { position, played } = answer;
  const justWon = position.won && played.length > 0;
  state = answer;
  keep("game", answer.game);
  clearTimeout(winTimer);
  const duration = dealt ? table.deal(position) : table.show(position, played.map((move) => move.cards));
  input.reset();
  point(null);
  stepper.update();

  document.title = `FreeCell · ${title(position)}`;
  $("deal").textContent = title(position);
  $("level").textContent = position.level;
  $("level").hidden = !position.level;
  $("moves").textContent = position.moves;
  $("restart").disabled = $("undo").disabled = !position.undo;
  $("redo").disabled = !position.redo;
  $("hint").disabled = $("solve").disabled = $("finish").disabled = position.won;
  $("finish").classList.toggle("ready", position.can_finish);
  $("autoplay").checked = position.autoplay;
  $("position-text").value = position.text;

  announce(played.map((move) => move.words).join(". "));
  if (stepper.isOpen) say("");
  else if (position.won) say(`Won in ${counted(position.moves, "move")}.`, { offer: { label: "New game", task: openNewGame } });
  else if (position.can_finish) say("The rest plays itself: use Auto finish.");
  else if (position.legal.length) say("");
  else say("No legal move is left.", { refusal: true, offer: { label: "What now?", task: () => void hint() } });
  if (justWon && !stepper.isOpen) winTimer = setTimeout(celebrate, duration);
}

function celebrate() {
  $("win-summary").textContent = `${title(state.position)} in ${counted(state.position.moves, "move")}`;
  table.celebrate();
  $("win-dialog").showModal();
}

/** Change the game through the API. Returns whether that was accepted. */
async function act(route, fields = {}) {
  try {
    const answer = await call(route, { game: state.game, ...fields });
    if (route !== "undo" && route !== "redo") stepper.close();
    adopt(answer);
    return true;
  } catch (error) {
    complain(error);
    return false;
  }
}

async function moveCards(route, fields, source, count) {
  const accepted = await act(route, fields);
  if (!accepted) table.mark("refused", table.piles.get(source).cards.slice(-count));
  return accepted;
}

function move(source, target, count) {
  return moveCards("play", { move: { source, target, count } }, source, count);
}

function best(source, count) {
  return moveCards("best", { source, count }, source, count);
}

function travel(steps) {
  return act(steps < 0 ? "undo" : "redo", { steps: Math.abs(steps) });
}

/** After a game in progress was replaced, offer it back. */
function offerBack(earlier, text) {
  if (!earlier?.position.undo || earlier.position.won) return;
  say(text, { offer: { label: "Back to the last game", task: () => act("load", { game: earlier.game }) } });
}

async function startGame(fields) {
  const earlier = state;
  const answer = await call("new", { ...fields, autoplay: $("autoplay").checked });
  stepper.close();
  adopt(answer, { dealt: true });
  const note = answer.warnings.map(sentence).join(" ");
  if (note) say(note);
  offerBack(earlier, note || "New game.");
}

async function restart() {
  const earlier = state;
  if (await act("restart")) offerBack(earlier, "Restarted.");
}

async function finish() {
  if ((await act("auto-finish")) && !state.played.length) say("No card is safe to send home yet.");
}

/** Search outside the queue, so that play goes on meanwhile; the answer to a position since left is dropped. */
async function search(route, button, show) {
  if (searching) return;
  searching = true;
  button.ariaBusy = "true";
  await queue;
  const asked = state;
  const slow = setTimeout(() => state === asked && say("Thinking…"), 300);
  const request = call(route, { game: asked.game });
  await request.catch(() => {});
  clearTimeout(slow);
  await inTurn(async () => {
    const answer = await request;
    if (state !== asked) return;
    stepper.close();
    adopt(answer); // The saved game now holds the plan that keeps hints from going in circles.
    const { status, message, undo } = answer.hint;
    const offer = undo ? { label: `Undo ${counted(undo, "move")}`, task: () => travel(-undo) } : undefined;
    if (status === "move") show(answer);
    else say(message, { refusal: status !== "won", offer });
  });
  button.ariaBusy = "false";
  searching = false;
}

function hint() {
  return search("hint", $("hint"), ({ hint: { move, message } }) => {
    point(move);
    say(withSigns(message), { offer: { label: "Play it", task: () => act("play", { move: move.notation }) } });
  });
}

function solve() {
  return search("solution", $("solve"), ({ solution }) => {
    say("");
    stepper.open(solution);
  });
}

function openNewGame() {
  $("win-dialog").close();
  $("new-error").textContent = "";
  $("new-dialog").showModal();
}

function submitNewGame(event, fields) {
  event.preventDefault();
  inTurn(async () => {
    try {
      await startGame(fields);
      $("new-dialog").close();
    } catch (error) {
      $("new-error").textContent = sentence(error.message);
    }
  });
}

function onKey(event) {
  if (event.altKey || document.querySelector("dialog[open]")) return;
  const key = event.key.toLowerCase();
  if (event.target === $("step-slider") && key.startsWith("arrow")) return;
  const chord = event.ctrlKey || event.metaKey;
  const history = { z: event.shiftKey && chord ? 1 : -1, y: 1 };
  const buttons = { "?": "hint", s: "solve", u: "finish", n: "new" };
  if (key in history) inTurn(() => state && travel(history[key]));
  else if (chord) return;
  else if (key in buttons) $(buttons[key]).click();
  else if (key === "escape" && stepper.isOpen) stepper.close();
  else if (!input.key(key)) return;
  event.preventDefault();
}

/** Take up the kept game, then let a deal named in the address or by a newly started server replace it. */
async function begin() {
  const opening = await call("opening");
  const asked = new URLSearchParams(location.search).get("deal");
  let trouble;
  const note = (prefix) => (error) => {
    if (!(error.status >= 400 && error.status < 500)) throw error;
    trouble = prefix + sentence(error.message);
  };
  if (kept("game")) {
    await call("load", { game: kept("game") }).then(adopt, note("The last game could not be loaded. "));
  }
  if (asked !== null) {
    history.replaceState(null, "", location.pathname);
    await startGame({ deal: asked }).catch(note(""));
  } else if (opening.new && opening.id !== kept("opening")) {
    await startGame(opening.new);
  }
  keep("opening", opening.id);
  if (!state) await startGame({ level: "easy" });
  if (trouble) say(trouble, { refusal: true });
}

$("new").onclick = $("win-new").onclick = openNewGame;
$("restart").onclick = () => inTurn(restart);
$("undo").onclick = () => inTurn(() => travel(-1));
$("redo").onclick = () => inTurn(() => travel(1));
$("hint").onclick = hint;
$("solve").onclick = solve;
$("finish").onclick = () => inTurn(finish);
$("help").onclick = () => $("help-dialog").showModal();
$("autoplay").onchange = ({ target: { checked } }) => inTurn(() => state && act("autoplay", { enabled: checked }));
$("deal-form").onsubmit = (event) => submitNewGame(event, { deal: $("deal-number").value });
$("paste-form").onsubmit = (event) => submitNewGame(event, { board: $("position").value, layout: $("layout").value });
for (const button of document.querySelectorAll("[data-level]")) {
  button.onclick = (event) => submitNewGame(event, { level: button.dataset.level });
}
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".close").onclick = () => dialog.close();
}
addEventListener("keydown", onKey);
inTurn(begin);
