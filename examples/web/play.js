// The Game knows the rules, the history and the hints. This page only draws it and passes on clicks.

import { load } from "./freecell/freecell.js";

const RANKS = "A23456789TJQK";
const SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const KEY = "freecell-example";

const find = (selector) => document.querySelector(selector);
const fc = await load();
let game = fc.game(localStorage.getItem(KEY) ?? 617, { autoplay: true });
// The hint on show, if there is one.
let advice = null;

/** Runs an action, then saves and draws the game. What the action returns, or throws, is the message. */
function act(action) {
  advice = null;
  let message;
  try {
    message = action();
  } catch (error) {
    message = error.message;
  }
  localStorage.setItem(KEY, game.toJson());
  find("[role=status]").textContent = message ?? (fc.isWon(game.board) ? `Won in ${game.moves.length} moves.` : "Click a card to move it.");
  draw();
}

function move(place, count) {
  const hinted = advice && fc.describe(game.board, advice.move);
  const chosen = hinted?.source === place && hinted.count === count ? advice.move : game.bestMove(place, count);
  act(() => (chosen ? void game.play(chosen) : fc.whyStuck(game.board, place, count).message));
}

function hint() {
  // A search blocks the page, so it gets a limit. A larger game would ask from a Web Worker.
  advice = game.advise({ timeout: 2 });
  if (advice) return `${fc.describe(game.board, advice.move).words}. ${advice.reason}`;
  return fc.isWon(game.board) ? undefined : "This position cannot be won. Undo some moves.";
}

function pile(place, cards) {
  const moving = advice ? fc.describe(game.board, advice.move).cards : [];
  const element = Object.assign(document.createElement("div"), { className: "pile" });
  for (const [index, card] of cards.entries()) {
    const button = element.appendChild(document.createElement("button"));
    button.textContent = card[0].replace("T", "10") + SYMBOLS[card[1]];
    button.classList.toggle("red", "DH".includes(card[1]));
    button.classList.toggle("move", moving.includes(card));
    button.classList.toggle("named", advice?.cards.includes(card) ?? false);
    button.onclick = () => move(place, cards.length - index);
  }
  return element;
}

function draw() {
  const { columns, cells, foundations } = game.board;
  find("#top").replaceChildren(
    ...cells.map((card, index) => pile("abcd"[index], card ? [card] : [])),
    ...Object.entries(foundations).map(([suit, rank]) => pile("h", rank ? [RANKS[rank - 1] + suit] : [])),
  );
  find("#columns").replaceChildren(...columns.map((cards, index) => pile(String(index + 1), cards)));
}

find("form").onsubmit = (event) => {
  event.preventDefault();
  act(() => void (game = fc.game(find("input").value.trim(), { autoplay: true })));
};
find("#undo").onclick = () => act(() => void game.undo());
find("#finish").onclick = () => act(() => void game.autoFinish());
find("#hint").onclick = () => act(hint);
find("input").value = game.number;
act(() => {});
