// Starts the page, and runs what belongs to no one card: saving, messages, undo and shortcuts.

import * as cards from "./cards.js";
import {
  announce,
  attempt,
  byId,
  make,
  onClick,
  setAttribute,
  setText,
  setUsable,
  tell,
} from "./dom.js";
import "./files.js";
import { finishLayout } from "./form.js";
import "./gallery.js";
import "./guess.js";
import "./list.js";
import "./packing.js";
import { lookAgain } from "./preview.js";
import "./printing.js";
import "./voice.js";
import { loadWords } from "./words.js";

let notices = "[]";

function draw() {
  const { state, trouble } = cards;
  setText(byId("saved"), whereSaved());
  setAttribute(byId("saved"), "title", state.folder);
  setText(byId("trouble"), trouble ? explained(trouble) : "");
  byId("main").inert = byId("actions").inert = cards.hasStopped();
  for (const [id, what] of /** @type {const} */ ([
    ["undo", state.undo],
    ["redo", state.redo],
  ])) {
    setUsable(byId(id), cards.isSaved() ? Boolean(what) : id === "undo");
    setAttribute(byId(id), "title", what ? `${byId(id).textContent} ${what}` : "");
  }
  if (notices !== JSON.stringify(state.notices)) {
    notices = JSON.stringify(state.notices);
    byId("notices").hidden = state.notices.length === 0;
    byId("notice-list").replaceChildren(...state.notices.map((text) => make("li", {}, text)));
    announce(state.notices.slice(-3).join(" "));
  }
}

/** @param {Error} trouble */
function explained({ message }) {
  if (!cards.hasStopped()) return `Not saved. ${message} This page keeps trying, so leave it open.`;
  const lost = cards.unsavedWords().join(", ");
  if (lost) return `${message} It had not saved ${lost}.`;
  return `${message} ${cards.isSaved() ? "All your work is" : "All but your last change is"} saved.`;
}

function whereSaved() {
  const { folder, source, is_written } = cards.state;
  if (!cards.isSaved()) return cards.trouble ? "Not saved" : "Saving…";
  const saved = `${is_written ? "Saved" : "Saves as you type,"} in ${folder}`;
  return source ? `${source} is left as it is. ${saved}` : saved;
}

/** @param {"undo" | "redo"} way */
async function travel(way) {
  const { news, number } = await cards.ask(way);
  tell(news || `There is nothing to ${way}.`);
  cards.show(number);
  lookAgain();
}

/** @param {number} step */
function turnTo(step) {
  const numbers = cards.numbers();
  cards.show(numbers[numbers.indexOf(cards.open) + step]);
  announce(`Card ${cards.open}, ${cards.current().answer}`);
}

/** @param {KeyboardEvent} event */
function shortcutFor(event) {
  const key = event.key.toLowerCase();
  // On many keyboards, Ctrl with Alt types a letter.
  if (event.altKey === (event.ctrlKey || event.metaKey)) return undefined;
  if (event.altKey) return { arrowup: () => turnTo(-1), arrowdown: () => turnTo(1) }[key];
  // These boxes are no part of a card, and keep the browser's own undo.
  const isScratch =
    event.target instanceof Element && event.target.matches("[type=search], #guess");
  const undoing = { z: () => travel(event.shiftKey ? "redo" : "undo"), y: () => travel("redo") };
  return {
    enter: () => byId("next").click(),
    s: () => cards.ask("poll").then(() => tell("Every change is saved as you make it.")),
    p: () => byId("print").click(),
    ...(isScratch ? {} : undoing),
  }[key];
}

cards.watch(draw);
onClick(byId("undo"), () => travel("undo"));
onClick(byId("redo"), () => travel("redo"));
onClick(byId("play"), async () => {
  await finishLayout();
  tell((await cards.ask("play")).news);
});
onClick(byId("dismiss"), () => cards.ask("dismiss").then(() => byId("answer").focus()));
addEventListener("keydown", (event) => {
  const job = !document.querySelector("dialog[open]") && shortcutFor(event);
  if (!job) return;
  event.preventDefault();
  attempt(job);
});

cards.start().then(
  () => {
    document.title = `${cards.state.file} · Whatzit? cards`;
    setText(byId("file"), cards.state.file);
    byId("answer").focus();
    attempt(loadWords);
  },
  (error) => setText(byId("trouble"), `${error.message} Then load this page again.`),
);
