// The page: shows the session's game, and wires the controls to it.

import { withSigns } from "./cards.js";
import { Chooser } from "./chooser.js";
import { clockTime } from "./clock.js";
import { Editor } from "./editor.js";
import { Input } from "./input.js";
import { keyOf, readLink, requestFor } from "./links.js";
import { autoplayChoice, showOptions, wireOptions } from "./options.js";
import { $, announce, complain, counted, make, reason, say, sentence } from "./page.js";
import { call } from "./requests.js";
import { Review } from "./review.js";
import { Session } from "./session.js";
import { Sitting } from "./sitting.js";
import { showStatistics, streaks } from "./statistics.js";
import { Stepper } from "./stepper.js";
import { keep, kept, shelved } from "./storage.js";
import { Table } from "./table.js";

const THINKING_AFTER_MS = 300;

const table = new Table($("table"));
const session = new Session({ changed: show, answered, failed, unreached, isRedo: (move) => stepper.isNext(move) });
const input = new Input(table, act);
const stepper = new Stepper(session, show);
const review = new Review(table, { play, point });
const sitting = new Sitting(session, stepper);
let chooser;
/** The move of a hint or a review that is lit up, if any. */
let pointed = null;
let winTimer;

/** Queue an action of the player's. Whatever the page said about the position before it no longer holds. */
function act(action) {
  say("");
  review.close();
  pointed = null;
  return session.submit(action);
}

function play({ cards, target }) {
  return act({ card: cards[0], places: [target] });
}

function travel(steps) {
  input.reset();
  return act({ steps });
}

function point(move) {
  pointed = move;
  const shown = move ?? (session.unsent.length ? null : stepper.next);
  table.mark("hinted", shown?.cards ?? []);
  table.markLandings("goal", shown ? [shown.target] : [], shown?.cards[0]);
}

function title() {
  const { number } = session.position;
  if (sitting.facts.daily) return `Daily ${sitting.facts.daily}`;
  return number === null ? "Custom position" : `Deal ${number}`;
}

/** Bring the whole page up to date with the session. */
function show() {
  const { answer, isBusy } = session;
  $("table").ariaBusy = String(isBusy);
  if (!answer) return;
  const { position } = answer;
  const { piles, options, undecided } = session.expected;
  table.show(piles);
  table.mark("undecided", undecided);
  input.update(options);
  stepper.show();
  point(pointed);
  sitting.update();

  document.title = `${position.rules.title} · ${title()}`;
  const [game, ...changes] = position.rules.title.split(", ");
  $("game").replaceChildren(game, make("small", {}, changes.map((change) => `, ${change}`).join("")));
  $("deal").textContent = title();
  $("level").textContent = position.level;
  $("level").hidden = !position.level;
  $("moves").textContent = position.moves;
  $("par").textContent = position.par;
  $("par").parentElement.hidden = !position.par;
  // A waiting action may give these buttons something to do by the time that their turn comes.
  const waiting = session.unsent.length > 0;
  $("restart").disabled = $("undo").disabled = !position.undo && !waiting;
  $("redo").disabled = !position.redo && !waiting;
  $("hint").disabled = $("solve").disabled = $("finish").disabled = position.won && !waiting;
  $("finish").classList.toggle("ready", position.can_finish);
}

async function answered(answer, route, before) {
  const { position, played } = answer;
  const { piles } = session.expected;
  clearTimeout(winTimer);
  review.close();
  pointed = null;
  if (route === "load") {
    input.reset();
    say("");
    showOptions(position);
  }
  const duration = route === "load" && !position.moves ? table.deal(piles) : table.show(piles, played.map((move) => move.cards));
  announce(played.map((move) => move.words).join(". "));
  await stepper.follow(answer, route, before);
  if (stepper.solution || session.unsent.length) return;
  if (position.won) say(`Won in ${counted(position.moves, "move")}.`, { offers: { "New game": openNewGame } });
  else if (position.can_finish) say("The rest plays itself: use Auto finish.");
  else if (!position.options.length) say("No legal move is left.", { refusal: true, offers: { Review: reviewGame } });
  if (position.won && played.length) winTimer = setTimeout(celebrate, duration);
}

function failed(error, cards) {
  complain(error);
  table.mark("refused", cards);
}

function unreached(still) {
  say(still ? "The server does not answer. Your moves are kept, and will be sent when it is back." : "", { refusal: still });
}

function celebrate() {
  const { moves, par } = session.position;
  const { current } = streaks(sitting.facts.id);
  $("win-summary").textContent = `${title()} in ${counted(moves, "move")}`;
  $("win-details").textContent = [`Time ${clockTime(sitting.clock.seconds)}`, par && `Par ${par}`, current > 1 && `${current} wins in a row`]
    .filter(Boolean)
    .join(" · ");
  table.celebrate();
  $("win-dialog").showModal();
}

// Starting and resuming games

/** The offer to go back to a game that was in progress. */
function wayBack(record) {
  return record?.begun && !record.won ? { "Back to the last game": () => session.inTurn(() => sitting.resume(record)) } : {};
}

/** Start the game of a request, or resume it if it is on the shelf. A won game is resumed only `evenIfWon`. */
async function startGame(route, fields, { evenIfWon = false } = {}) {
  const answer = await call(route, { ...fields, autoplay: autoplayChoice() });
  const earlier = session.answer && sitting.record;
  sitting.save();
  const record = shelved(keyOf(answer));
  const notes = answer.warnings.map(sentence);
  const resumed =
    record?.begun &&
    (evenIfWon || !record.won) &&
    (await sitting.resume({ ...record, daily: fields.daily ?? record.daily }).then(() => true, brokenSave(notes)));
  if (!resumed) await sitting.begin(answer, { daily: fields.daily });
  const offers = earlier?.key === keyOf(answer) ? {} : wayBack(earlier);
  if (resumed && earlier) say("You had begun this game, so it goes on.", { offers: { "Start again": restart, ...offers } });
  else if (notes.length || Object.keys(offers).length) say(notes.join(" ") || "New game.", { offers });
}

/** A handler that notes why a kept game was refused, and lets any other failure through. */
function brokenSave(notes) {
  return (error) => {
    if (!(error.status >= 400 && error.status < 500)) throw error;
    notes.push(`The saved game could not be loaded. ${reason(error)}`);
  };
}

/** `startGame` in its turn, for a dialog that shows a failure itself. */
function startFromDialog(route, fields) {
  return new Promise((resolve, reject) => session.inTurn(() => startGame(route, fields).then(resolve, reject)));
}

/** Sit down to a saved game, with what the shelf knows of it if it is that very game. */
async function loadGame(game) {
  const answer = await call("load", { game });
  const earlier = session.answer && sitting.record;
  const record = shelved(keyOf(answer));
  // Moves that were made elsewhere were not timed, and a game that was won elsewhere is no win here.
  const foreign = { aided: answer.position.moves > 0, id: answer.position.won ? null : undefined };
  await sitting.begin(answer, JSON.stringify(record?.game) === JSON.stringify(game) ? record : foreign);
  if (earlier) say("The saved game is open.", { offers: wayBack(earlier) });
}

function restart() {
  return session.inTurn(async () => {
    const earlier = sitting.record;
    const { id, daily, aided, won } = earlier;
    // Trying again is part of the same game in the statistics, unless that one is won.
    await sitting.begin(await call("restart", { game: earlier.game }), won ? { daily } : { id, daily, aided });
    if (!won) say("Restarted.", { offers: wayBack({ ...earlier, unsent: [] }) });
  });
}

function openNewGame() {
  $("win-dialog").close();
  chooser?.open(session.answer?.position);
}

/** Open the game that the address names, else that of a newly started server, else the last one, else an easy one. */
async function begin() {
  const opening = await call("opening");
  chooser = new Chooser(opening, startFromDialog);
  const editor = new Editor(opening, startFromDialog, () => session.position);
  $("enter").onclick = () => {
    $("new-dialog").close();
    editor.open(chooser.rules);
  };
  const { fields, notes } = readLink(location.search);
  const last = kept("game");
  const linked = Object.keys(fields).length > 0;
  const fresh = (opening.new || opening.draw) && opening.id !== kept("opening");
  keep("opening", opening.id);
  // A game that an older page kept is not on the shelf yet, and gets there by being opened.
  if (last && (!kept("shelf") || !(linked || fresh))) await loadGame(last).catch(brokenSave(notes));
  if (linked) {
    try {
      await startGame(...requestFor(fields, opening), { evenIfWon: true });
    } catch (error) {
      notes.push(`The link could not be opened. ${reason(error)}`);
      if (last && !session.answer) await loadGame(last).catch(brokenSave(notes));
    }
  } else if (fresh) await startGame(opening.new ? "new" : "draw", { graded: true, ...(opening.new ?? opening.draw) });
  if (!session.answer) await startGame("new", { level: opening.levels[opening.pack_cells][0] });
  if (notes.length) say(notes.join(" "), { refusal: true });
}

// Hints, solutions and reviews

/** Search outside the queue, so that play goes on meanwhile. The answer to a position since left is dropped. */
async function search(route, button, use) {
  let asked;
  await session.inTurn(() => (asked = session.answer));
  if (!asked || button.asked === asked) return;
  Object.assign(button, { asked, ariaBusy: "true" });
  const slow = setTimeout(() => session.answer === asked && say("Thinking…"), THINKING_AFTER_MS);
  const request = call(route, { game: asked.game });
  await request.catch(() => {});
  clearTimeout(slow);
  await session.inTurn(async () => {
    const answer = await request;
    if (session.answer !== asked || session.unsent.length) return;
    // The saved game now holds the plan that keeps hints from going in circles.
    await session.adopt(answer, route);
    use(answer);
  });
  if (button.asked === asked) Object.assign(button, { asked: null, ariaBusy: "false" });
}

/** Say why there is no move to advise, and offer the ways out of a lost game. */
function explain({ status, message, undo }) {
  const offers = undo ? { [`Undo ${counted(undo, "move")}`]: () => travel(-undo), Review: reviewGame } : {};
  say(message, { refusal: status !== "won", offers });
}

function hint() {
  return search("hint", $("hint"), ({ hint }) => {
    if (!hint.move) return explain(hint);
    point(hint.move);
    say(withSigns(hint.message), { offers: { "Play it": () => play(hint.move) } });
  });
}

function solve() {
  return search("solution", $("solve"), ({ hint, solution }) => {
    if (!hint.move) return explain(hint);
    say("");
    sitting.facts.aided = true;
    stepper.open(solution);
  });
}

function reviewGame() {
  return search("review", $("solve"), (answer) => {
    const { status, message } = answer.review;
    say(status === "found" ? "" : message, { refusal: status !== "winnable" });
    if (status === "found") review.open(answer.review);
  });
}

async function finish() {
  const answer = await act({ route: "auto-finish" });
  if (answer?.played.length === 0 && !answer.position.won) say("No card is safe to send home yet.");
}

function onKey(event) {
  if (event.altKey || document.querySelector("dialog[open]")) return;
  const key = event.key.toLowerCase();
  if (event.target === $("step-slider") && key.startsWith("arrow")) return;
  const chord = event.ctrlKey || event.metaKey;
  const history = { z: event.shiftKey && chord ? 1 : -1, y: 1 };
  const commands = { "?": hint, s: solve, r: reviewGame, u: finish, n: openNewGame };
  if (key in history) travel(history[key]);
  else if (chord) return;
  else if (key in commands) commands[key]();
  else if (key === "escape" && stepper.solution) stepper.close();
  else if (key === "escape" && review.isOpen) review.close();
  else if (!input.key(key)) return;
  event.preventDefault();
}

$("new").onclick = $("win-new").onclick = openNewGame;
$("restart").onclick = restart;
$("undo").onclick = () => travel(-1);
$("redo").onclick = () => travel(1);
$("hint").onclick = hint;
$("solve").onclick = solve;
$("finish").onclick = finish;
$("statistics").onclick = () => {
  showStatistics(sitting.facts.id);
  $("statistics-dialog").showModal();
};
wireOptions(session, input, loadGame);
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".close").onclick = () => dialog.close();
}
addEventListener("keydown", onKey);
session.inTurn(begin);
