// The open card's fields, and the buttons that make, copy and delete cards.

import * as cards from "./cards.js";
import { announce, attempt, byId, input, onClick, setText, setUsable, tell } from "./dom.js";

/** @type {cards.Flag[]} */
const FLAGS = ["junior", "wicked", "colour"];

const [number, layout] = [input("number"), input("layout")];
/** The card whose layout is being typed. */
let typedOn = 0;
let mending = Promise.resolve();
let drawnNumber = 0;

function draw() {
  const card = cards.current();
  if (typedOn && typedOn !== card.number) finishLayout();
  for (const name of cards.TYPED) {
    if (input(name).value !== card[name]) input(name).value = card[name];
  }
  for (const name of FLAGS) input(name).checked = card[name];
  if (drawnNumber !== card.number) number.value = String(card.number);
  drawnNumber = card.number;
  setText(byId("heading"), `Card ${card.number}`);
  for (const id of ["copy", "delete"]) setUsable(byId(id), !cards.isFresh);
  number.disabled = cards.isFresh;
}

/** Whatever takes the finished cards must wait for this, since it may finish one more. */
export function finishLayout() {
  if (typedOn) mending = giveCapitals(typedOn);
  typedOn = 0;
  return mending;
}

/**
 * A layout that was typed in small letters gets the capitals that its picture has shown.
 * @param {number} left The card's number.
 */
async function giveCapitals(left) {
  const typed = cards.cardAt(left).layout;
  if (!typed) return;
  // If that fails, the bar at the top of the page says why.
  const mended = await cards.ask("in_capitals", { layout: typed }).catch(() => typed);
  const isAsItWas = cards.cardAt(left).layout === typed;
  if (mended !== typed && isAsItWas) cards.change({ layout: mended }, left);
}

/** @param {Partial<cards.Card>} [like] */
export function startCard(like) {
  cards.startNew();
  if (like) cards.change(like);
  announce(`New card, ${cards.open}`);
  byId("answer").focus();
}

async function deleteCard() {
  const news = await cards.remove();
  if (news) tell(`${news} Undo brings it back.`);
}

async function renumber() {
  const to = Number(number.value);
  try {
    if (!number.validity.valid) throw new Error("Use a number from 1000 to 9999.");
    const from = await cards.renumber(to);
    tell(`Card ${from} is now card ${to}. If you have printed it, print it again.`);
  } finally {
    number.value = String(cards.open);
  }
}

cards.watch(draw);
for (const name of cards.TYPED) {
  input(name).addEventListener("input", () => cards.change({ [name]: input(name).value }));
}
for (const name of FLAGS) {
  input(name).addEventListener("change", () => cards.change({ [name]: input(name).checked }));
}
layout.addEventListener("input", () => (typedOn = cards.open));
addEventListener("focusin", ({ target }) => {
  const isStillAtIt = target instanceof Element && target.closest("#written, #palette");
  if (!isStillAtIt) finishLayout();
});
number.addEventListener("change", () => attempt(renumber));
byId("answer").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.isComposing) return;
  event.preventDefault();
  byId(byId("written").hidden ? "next" : "layout").focus();
});
for (const id of ["new", "next"]) onClick(byId(id), () => startCard());
onClick(byId("copy"), () => startCard(cards.current()));
onClick(byId("delete"), deleteCard);
