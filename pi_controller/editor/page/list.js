// The list of cards. There may be 999, so a keystroke touches one row, and only the rows that are
// in view are laid out and have pictures. A browser's own lazy loading would look at every row in
// every frame.

import * as cards from "./cards.js";
import {
  byId,
  counted,
  input,
  make,
  matches,
  moveWithArrows,
  setText,
  tabTo,
  thumbnail,
} from "./dom.js";

/** @typedef {{element: HTMLElement, words: string, puzzle: string}} Row */

const FEWEST_TO_SEARCH = 10;
const SPARE_ROWS = 4;

const list = byId("list");
const find = input("find");
/** @type {Map<number, Row>} */
const rows = new Map();
/** @type {cards.State?} */
let drawn = null;
/** @type {Set<number>} */
let unfinished = new Set();
let selected = 0;

function draw() {
  drawn = cards.state;
  unfinished = new Set(drawn.unfinished);
  const wanted = new Set(cards.numbers());
  const hadFocus = list.contains(document.activeElement);
  for (const [number, { element }] of rows) {
    if (wanted.has(number)) continue;
    element.remove();
    rows.delete(number);
  }
  let next = list.firstElementChild;
  for (const number of wanted) {
    const element = drawRow(number);
    if (element === next) next = element.nextElementSibling;
    else list.insertBefore(element, next);
  }
  const total = drawn.cards.length;
  const toFinish = unfinished.size ? `, ${unfinished.size} to finish` : "";
  setText(byId("count"), total ? counted(total, "card") + toFinish : "Your cards");
  find.hidden = total < FEWEST_TO_SEARCH && !find.value;
  select(hadFocus);
  drawPictures();
}

/** @param {number} number */
function drawRow(number) {
  const row = rows.get(number) ?? newRow(number);
  const { element } = row;
  const card = cards.cardAt(number);
  const name = card.answer.trim() || (cards.savedAt(number) ? "No answer yet" : "New card");
  const note = unfinished.has(number) ? `${number} · not finished` : String(number);
  if (row.words !== name + note) {
    row.words = name + note;
    element.children[1].replaceChildren(make("b", {}, name), " ", make("small", {}, note));
    // A screen reader is not told what is in a row that is out of view.
    element.setAttribute("aria-label", `${name} ${note}`);
    element.classList.toggle("unfinished", unfinished.has(number));
  }
  const isFound = !find.value || matches(`${number} ${name} ${card.layout}`, find.value);
  element.toggleAttribute("hidden", !isFound && number !== cards.open);
  return element;
}

/** @param {number} number */
function newRow(number) {
  const attributes = { role: "option", tabindex: "-1", "aria-selected": "false" };
  const element = make("div", attributes, make("i"), make("span"));
  element.addEventListener("click", () => cards.show(number));
  const row = { element, words: "", puzzle: "" };
  rows.set(number, row);
  return row;
}

function drawPictures() {
  const shown = [...rows].filter(([, row]) => !row.element.hidden).sort(([a], [b]) => a - b);
  const height = list.scrollHeight / shown.length;
  const inView = shown.slice(
    Math.max(0, list.scrollTop / height - SPARE_ROWS),
    (list.scrollTop + list.clientHeight) / height + SPARE_ROWS,
  );
  const near = new Set(inView.map(([, row]) => row));
  for (const row of rows.values()) row.element.classList.toggle("near", near.has(row));
  for (const [number, row] of inView) {
    const saved = cards.savedAt(number);
    // A photograph is all that tells one card from another until it has its answer.
    const card = unfinished.has(number) && (!saved?.picture || saved.answer) ? undefined : saved;
    const puzzle = card ? card.layout + card.picture : "";
    if (row.puzzle !== puzzle)
      row.element.children[0].replaceWith(card ? thumbnail(card) : make("i"));
    row.puzzle = puzzle;
  }
}

/** @param {boolean} withFocus */
function select(withFocus) {
  const element = rows.get(cards.open)?.element;
  if (!element || (selected === cards.open && element.tabIndex === 0)) return;
  rows.get(selected)?.element.setAttribute("aria-selected", "false");
  selected = cards.open;
  element.setAttribute("aria-selected", "true");
  tabTo(element);
  element.scrollIntoView({ block: "nearest" });
  if (withFocus) element.focus();
}

/**
 * For whatever takes only the finished cards.
 * @param {HTMLElement} place
 */
export function showWhatIsReady(place) {
  const { cards: all, unfinished: left } = cards.state;
  const ready = `${counted(all.length - left.length, "card")} ready.`;
  const some = left.slice(0, 8).join(", ") + (left.length > 8 ? " and more" : "");
  setText(place, left.length ? `${ready} Left out until finished: ${some}.` : ready);
  place.className = left.length ? "caution" : "help";
}

cards.watch(() => (drawn === cards.state && selected === cards.open ? drawRow(selected) : draw()));
find.addEventListener("input", draw);
list.addEventListener("scroll", drawPictures);
addEventListener("resize", drawPictures);
moveWithArrows(list, (element) => element.click());
list.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.ctrlKey && !event.metaKey) byId("answer").focus();
  if (event.key === "Delete") byId("delete").click();
});
