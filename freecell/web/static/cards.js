// Card faces and names. A card is its two letters, such as "TD".

export const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
export const RANKS = "A23456789TJQK";

export const SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };

// Pip centres on a face of 100 by 140.
const sides = (...rows) => rows.flatMap((y) => [[25, y], [75, y]]);
const middle = (...rows) => rows.map((y) => [50, y]);
const PIPS = {
  2: middle(54, 114),
  3: middle(52, 84, 116),
  4: sides(54, 114),
  5: [...sides(54, 114), ...middle(84)],
  6: sides(52, 84, 116),
  7: [...sides(52, 84, 116), ...middle(68)],
  8: [...sides(52, 84, 116), ...middle(68, 100)],
  9: [...sides(49, 72, 96, 119), ...middle(84)],
  T: [...sides(49, 72, 96, 119), ...middle(60, 108)],
};

export const shortRank = (rank) => (rank === "T" ? "10" : rank);

export const isRed = (suit) => "DH".includes(suit);
export const spoken = ([rank, suit]) => `${RANK_NAMES[rank] ?? rank} of ${SUITS[suit]}`;

/** The library's sentence with "TD" written as "10♦", and with no sign drawn as an emoji. */
export const withSigns = (text) =>
  text.replace(/\b([2-9TJQKA])([CDHS])\b/g, (_, rank, suit) => shortRank(rank) + SIGNS[suit]).replace(/[♣♦♥♠]/g, "$&\ufe0e");

function pip(suit, x, y, size, upsideDown = false) {
  const turn = upsideDown ? ` transform="rotate(180 ${x} ${y})"` : "";
  return `<use href="static/art.svg#${suit}" x="${x - size / 2}" y="${y - size / 2}" width="${size}" height="${size}"${turn}/>`;
}

function index(rank, size) {
  const narrow = rank === "T" ? ` textLength="${size * 1.02}" lengthAdjust="spacingAndGlyphs"` : "";
  return `<text x="${rank === "T" ? 4 : 7}" y="${size * 0.72 + 6}" font-size="${size}"${narrow}>${shortRank(rank)}</text>`;
}

function picture(rank, suit) {
  if (rank === "A") return pip(suit, 50, 82, 56);
  if (rank in PIPS) return PIPS[rank].map(([x, y]) => pip(suit, x, y, "9T".includes(rank) ? 18 : 21, y > 84)).join("");
  return `<rect class="frame" x="9" y="37" width="82" height="94" rx="4"/>
    <use href="static/art.svg#${rank}" x="10" y="41" width="80" height="90"/>`;
}

/** A card's element, blank until `drawFace`. */
export function makeCard(rank, suit) {
  const card = document.createElement("div");
  card.className = isRed(suit) ? "card red" : "card";
  card.dataset.card = rank + suit;
  card.ariaHidden = "true";
  return card;
}

/** Draw a card's face: with its pips or its picture, or if `compact` with only a large rank and suit. */
export function drawFace(card, compact) {
  const [rank, suit] = card.dataset.card;
  const face = compact
    ? `${index(rank, 50)}<g class="corner">${pip(suit, 77, 25, 36)}</g>${pip(suit, 50, 101, 60)}`
    : `${index(rank, 26)}<g class="corner">${pip(suit, 83, 15.5, 20)}</g>${picture(rank, suit)}`;
  card.innerHTML = `<svg viewBox="0 0 100 140">${face}</svg>`;
}
