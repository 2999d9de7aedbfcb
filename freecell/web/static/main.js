// The page: shows the session's game, and wires the controls to it.

import { Adviser } from "./adviser.js";
import { clockTime } from "./clock.js";
import { Input } from "./input.js";
import { USUAL_SCHEME } from "./links.js";
import { showOptions, wireOptions } from "./options.js";
import { $, announce, complain, counted, make, say } from "./page.js";
import { Review } from "./review.js";
import { Session } from "./session.js";
import { Sitting } from "./sitting.js";
import { Starter } from "./starter.js";
import { showStatistics, streaks } from "./statistics.js";
import { Stepper } from "./stepper.js";
import { Table } from "./table.js";

const table = new Table($("table"));
const session = new Session({
  changed: show,
  answered,
  failed,
  unreached,
  isRedo: (move) => stepper.isNext(move),
  prepare: (toChange) => sitting.catchUp(toChange),
});
const input = new Input(table, act);
const stepper = new Stepper(session, show);
const review = new Review(table, { play, point });
const sitting = new Sitting(session, stepper);
const starter = new Starter(session, sitting);
const adviser = new Adviser(session, { play, point, travel, showSolution, showReview: (found) => review.open(found) });
/** The `move` of a hint or a review that is lit up, if any, and the cards `named` in a hint's reason. */
let pointed = {};
let winTimer;

/** Queue an action of the player's. Whatever the page said about the position before it no longer holds. */
function act(action) {
  say("");
  review.close();
  pointed = {};
  return session.submit(action);
}

function play({ cards, target }) {
  return act({ card: cards[0], places: [target] });
}

function travel(steps) {
  input.reset();
  return act({ steps });
}

function point(move, named = []) {
  pointed = { move, named };
  table.mark("named", named);
  const shown = move ?? (session.unsent.length ? null : stepper.next);
  table.mark("hinted", shown?.cards ?? []);
  table.markLandings("goal", shown ? [shown.target] : [], shown?.cards[0]);
}

function showSolution(steps) {
  sitting.facts.aided = true;
  stepper.open(steps);
}

function title() {
  const { number, scheme, level } = session.position;
  if (sitting.facts.daily) return `Daily ${sitting.facts.daily}`;
  if (number === null) return level ? "Unnumbered deal" : "Custom position";
  const whose = [...$("deal-scheme").options].find(({ value }) => value === scheme);
  return scheme === USUAL_SCHEME ? `Deal ${number}` : `${whose.text} deal ${number}`;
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
  point(pointed.move, pointed.named);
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
  pointed = {};
  if (route === "load") {
    input.reset();
    say("");
    showOptions(position);
  }
  const duration = route === "load" && !position.moves ? table.deal(piles) : table.show(piles, played.map((move) => move.cards));
  announce(played.map((move) => move.words).join(". "));
  await stepper.follow(answer, route, before);
  if (stepper.solution || session.unsent.length) return;
  if (position.won) say(`Won in ${counted(position.moves, "move")}.`, { offers: { "New game": () => starter.choose() } });
  else if (position.can_finish) say("The rest plays itself: use Auto finish.");
  else if (!position.options.length) say("No legal move is left.", { refusal: true, offers: { Review: () => adviser.review() } });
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
  const buttons = { "?": "hint", s: "solve", u: "finish", n: "new" };
  if (key in history) travel(history[key]);
  else if (chord) return;
  else if (key in buttons) $(buttons[key]).click();
  else if (key === "r") adviser.review();
  else if (key === "escape" && stepper.solution) stepper.close();
  else if (key === "escape" && review.isOpen) review.close();
  else if (!input.key(key)) return;
  event.preventDefault();
}

$("new").onclick = $("win-new").onclick = () => starter.choose();
$("restart").onclick = () => starter.restart();
$("undo").onclick = () => travel(-1);
$("redo").onclick = () => travel(1);
$("hint").onclick = () => adviser.hint();
$("solve").onclick = () => adviser.solve();
$("finish").onclick = finish;
$("statistics").onclick = () => {
  showStatistics(sitting.facts.id);
  $("statistics-dialog").showModal();
};
wireOptions(session, input, (game) => starter.load(game));
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".close").onclick = () => dialog.close();
}
addEventListener("keydown", onKey);
session.inTurn(() => starter.begin());
