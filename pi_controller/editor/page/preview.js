// The open card's picture, and its mistakes. The server draws and checks it at each keystroke.

import * as cards from "./cards.js";
import { byId, input, make, setAttribute, setText, tell } from "./dom.js";
import { Stopped, lineTo } from "./server.js";

/**
 * @typedef {{column: cards.Text, message: string, start: number, length: number, fixes: string[]}} Fault
 * @typedef {object} Look
 * @property {string?} picture
 * @property {Fault[]} faults
 * @property {Fault?} tip
 * @property {boolean} needs_capitals
 * @property {boolean} is_ready
 * @property {Partial<Record<string, "own" | "table">>} voices
 *
 * @typedef {(look: Look, card: cards.Card) => void} Watcher
 */

// Half a word is no mistake, so none is named until the typing pauses.
const PATIENCE_MS = 700;
const MOST_PIXELS_ACROSS = 1200;
/** @type {cards.Text[]} */
const COLUMNS = ["answer", "layout", "picture", "accept", "hint", "explanation"];

const askToLook = lineTo("look");
const picture = /** @type {HTMLImageElement} */ (byId("picture"));
/** @type {Watcher[]} */
const watchers = [];
let [asked, isAsking, shownNumber, faultTimer] = ["", false, 0, 0];
/** A picture with just the pixels that it is shown in is the quickest, and the sharpest. */
let width = 600;

/** @param {Watcher} watcher */
export const watchLooks = (watcher) => watchers.push(watcher);

/** Only one request is out at a time, so fast typing skips pictures and never queues them. */
async function look() {
  const card = cards.current();
  // A recording changes no card, but it does change what can be undone.
  const { undo, redo, clips_to_make } = cards.state;
  const wanted = JSON.stringify([card, width, undo, redo, clips_to_make]);
  if (isAsking || wanted === asked) return;
  [asked, isAsking] = [wanted, true];
  const seen = await askToLook({ card, width }).catch((error) => {
    if (!(error instanceof Stopped)) tell(error.message, true);
  });
  isAsking = false;
  if (!seen) {
    // The next poll tries again.
    asked = "";
    return;
  }
  if (card.number === cards.open) draw(card, seen);
  look();
}

export function lookAgain() {
  asked = "";
  look();
}

/**
 * @param {cards.Card} card
 * @param {Look} seen
 */
function draw(card, seen) {
  const isAnother = shownNumber !== card.number;
  shownNumber = card.number;
  if (seen.picture) {
    picture.src = seen.picture;
    picture.alt = `The card: ${card.picture ? "a photograph" : card.layout}`;
    picture.classList.remove("stale");
  }
  // While a layout is wrong, its last good picture stays.
  const keepsLast = !isAnother && !picture.hidden && Boolean(card.layout.trim());
  picture.hidden = !seen.picture && !keepsLast;
  byId("no-picture").hidden = !picture.hidden;

  const settle = () => {
    picture.classList.toggle("stale", !seen.picture);
    const why = card.picture || card.layout.trim() ? "once its mistake is mended" : "as you type";
    setText(byId("why-no-picture"), `Your puzzle appears here ${why}.`);
    showFaults(card, seen.faults);
    showAt(byId("layout-tip"), card.layout, seen.tip);
    showReadiness(card, seen);
  };
  clearTimeout(faultTimer);
  if (isAnother || !(seen.faults.length || seen.tip)) settle();
  else faultTimer = setTimeout(settle, PATIENCE_MS);
  watchers.forEach((watcher) => watcher(seen, card));
}

/**
 * @param {cards.Card} card
 * @param {Look} seen
 */
function showReadiness(card, { is_ready, needs_capitals, faults }) {
  const needs = [
    ...(card.answer.trim() ? [] : ["an answer"]),
    ...(card.layout.trim() || card.picture ? [] : ["a layout"]),
    ...(needs_capitals ? ["capitals"] : []),
  ];
  const lack = faults.length || !needs.length ? "Has a mistake" : `Needs ${needs[0]}`;
  setText(byId("readiness"), is_ready ? "Ready" : lack);
  byId("readiness").classList.toggle("ready", is_ready);
}

/**
 * @param {cards.Card} card
 * @param {Fault[]} faults
 */
function showFaults(card, faults) {
  for (const column of COLUMNS) {
    const fault = faults.find((each) => each.column === column);
    if (column !== "picture") setAttribute(byId(column), "aria-invalid", String(Boolean(fault)));
    showAt(byId(`${column}-fault`), card[column], fault);
  }
  const fault = faults.find((each) => each.column === "layout");
  if (card.layout === cards.current().layout) mark(card.layout, fault);
}

/**
 * @param {HTMLElement} place
 * @param {string} text What the fault is in.
 * @param {Fault?} [fault]
 */
function showAt(place, text, fault) {
  const key = JSON.stringify(fault ? [fault, text] : null);
  if (place.dataset.key === key) return;
  place.dataset.key = key;
  const fixes = fault?.fixes.map((fix) => fixButton(text, fault, fix)) ?? [];
  place.replaceChildren(...(fault ? [make("span", {}, fault.message), ...fixes] : []));
}

/**
 * @param {string} layout
 * @param {Fault} fault
 * @param {string} fix
 */
function fixButton(layout, fault, fix) {
  const button = make("button", { class: "small" }, `Use ${fix}`);
  button.addEventListener("click", () => {
    const [before, , after] = cut(layout, fault);
    if (cards.current().layout === layout) cards.change({ layout: before + fix + after });
    showAt(/** @type {HTMLElement} */ (button.parentElement), layout);
    input("layout").focus();
  });
  return button;
}

/** @type {string?} The layout whose mistake is underlined. */
let marked = null;

/**
 * @param {string} layout
 * @param {Fault} [fault]
 */
function mark(layout, fault) {
  const [before, wrong, after] = fault ? cut(layout, fault) : [];
  const parts = fault ? [before, make("mark", {}, wrong || "\u00a0\u00a0\u00a0"), after] : [];
  if (fault || marked !== null) byId("marks").replaceChildren(...parts);
  marked = fault ? layout : null;
}

/**
 * The server counts an emoji as one character, where a string here may count two.
 * @param {string} text
 * @param {Fault} fault
 */
function cut(text, { start, length }) {
  const signs = [...text];
  const parts = [
    signs.slice(0, start),
    signs.slice(start, start + length),
    signs.slice(start + length),
  ];
  return parts.map((part) => part.join(""));
}

cards.watch(() => {
  const { layout } = cards.current();
  if (layout !== marked) mark(layout);
  look();
});
new ResizeObserver(([{ contentRect }]) => {
  if (!contentRect.width) return;
  width = Math.min(MOST_PIXELS_ACROSS, Math.ceil(contentRect.width * devicePixelRatio));
  look();
}).observe(picture);
