// What every part of the page uses: elements, wording and the notice under the table.

import { withSigns } from "./cards.js";

export const $ = (id) => document.getElementById(id);
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (text) => capital(text) + (/[.!?]$/.test(text) ? "" : ".");
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A new element with these properties and children. Strings stay text. */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Show a message, with a button for each of `offers`, an object of labels and what they do. */
export function say(text, { refusal = false, offers = {} } = {}) {
  $("message").textContent = text;
  $("notice").classList.toggle("refusal", refusal);
  $("offers").replaceChildren(...Object.entries(offers).map(([label, onclick]) => make("button", { onclick }, label)));
}

/** Tell a screen reader what sighted players see happen on the table. */
export function announce(text) {
  $("announcer").textContent = text;
}

/** An error for input that the page itself refuses, shaped like that of a refused request. */
export const refusal = (message) => Object.assign(new Error(message), { status: 400 });

/** Why a request failed, for the player. An error without a status is a fault of the page, and is logged too. */
export function reason(error) {
  if (error.status === undefined) reportError(error);
  return sentence(error.message);
}

export function complain(error) {
  say(withSigns(reason(error)), { refusal: true });
}
