// The cards as this page sees them: the server's, overlaid with what has been typed since.
//
// Typing never waits for the server. A change stays in `unsaved` until the server has written it,
// and is offered again for as long as that fails.

import { Stopped, post } from "./server.js";

/**
 * @typedef {"answer" | "layout" | "picture" | "accept" | "hint" | "explanation"} Text
 * @typedef {"wicked" | "junior" | "colour"} Flag
 * @typedef {{number: number} & Record<Text, string> & Record<Flag, boolean>} Card
 * @typedef {{before: Card, after: Card}} Edit
 * @typedef {object} State
 * @property {string} file
 * @property {string} folder
 * @property {string?} source
 * @property {boolean} is_written
 * @property {Card[]} cards
 * @property {number[]} unfinished
 * @property {number[]} free
 * @property {string?} undo
 * @property {string?} redo
 * @property {string[]} notices
 * @property {number} clips_to_make
 */

// Typing is saved at its first pause, or else at the next poll.
const PAUSE_MS = 400;
const POLL_MS = 2000;

/** @type {Text[]} */
export const TYPED = ["answer", "layout", "accept", "hint", "explanation"];

/** @type {State} */
export let state;
/** @type {Error?} Why nothing can be saved just now. */
export let trouble = null;
/** The number of the card in the form. */
export let open = 0;
/** The open card is new, and is no card at all until something is typed. */
export let isFresh = false;

/** @type {Map<number, Card>} */
let saved = new Map();
/** @type {Map<number, Edit>} */
const unsaved = new Map();
/** @type {Set<{number: number}>} The cards that waiting requests are about. */
const subjects = new Set();
/** @type {(() => void)[]} */
const watchers = [];
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let saveTimer = 0;

/** @param {() => void} watcher */
export const watch = (watcher) => watchers.push(watcher);
const changed = () => state && watchers.forEach((watcher) => watcher());

export const isSaved = () => unsaved.size === 0;
export const current = () => cardAt(open);
/** @param {number} number */
export const savedAt = (number) => saved.get(number);
/** @param {number} number */
export const cardAt = (number) => unsaved.get(number)?.after ?? saved.get(number) ?? blank(number);

export function numbers() {
  const all = new Set([...saved.keys(), ...unsaved.keys(), ...(isFresh ? [open] : [])]);
  return [...all].sort((a, b) => a - b);
}

/** @param {number} number */
export function show(number) {
  if (number === open || !(saved.has(number) || unsaved.has(number))) return;
  [open, isFresh] = [number, false];
  changed();
}

export function newNumber() {
  const number = freeNumber();
  if (!number) throw new Error("This file has no room for another card. Start another file.");
  return number;
}

export function startNew() {
  [open, isFresh] = [newNumber(), true];
  changed();
}

/** @param {Partial<Card>} cells */
export function change(cells, number = open) {
  const card = cardAt(number);
  const edit = unsaved.get(number) ?? { before: card, after: card };
  edit.after = { ...card, ...cells, number };
  unsaved.set(number, edit);
  if (number === open) isFresh = false;
  clearTimeout(saveTimer);
  saveTimer = setTimeout(sync, PAUSE_MS);
  changed();
}

/**
 * Saves what has been typed, and then asks.
 * @param {string} name
 * @param {Record<string, any>} [values]
 * @param {Blob} [file]
 * @returns {Promise<any>}
 */
export function ask(name, values = {}, file) {
  return inTurn(async () => {
    await save();
    const reply = await post(name, values, file);
    take(reply.state);
    return reply.result;
  });
}

/**
 * Deletes the open card. Gives what to say of that, or nothing if it had never been saved.
 * @returns {Promise<string>}
 */
export function remove() {
  return aboutOpenCard(async (card) => {
    // A file that is too full to save is mended by deleting.
    await save().catch(() => {});
    const reply = await (saved.has(card.number) ? post("delete", card) : post("poll", {}));
    unsaved.delete(card.number);
    take(reply.state);
    return reply.result.news;
  });
}

/**
 * Gives the open card a new number, and gives back its old one.
 * @param {number} to
 */
export function renumber(to) {
  return aboutOpenCard(async (card) => {
    await save();
    const from = card.number;
    const reply = await post("renumber", { moves: { [from]: to } });
    swap(from, to);
    take(reply.state);
    return from;
  });
}

/**
 * By the job's turn, another card may be open, and this one may have another number.
 * @template Result
 * @param {(card: {number: number}) => Promise<Result>} job
 */
function aboutOpenCard(job) {
  const card = { number: open };
  subjects.add(card);
  return inTurn(() => job(card)).finally(() => subjects.delete(card));
}

/**
 * Requests go one at a time, so that an older state never follows a newer.
 * @template Result
 * @param {() => Promise<Result>} job
 */
function inTurn(job) {
  const done = queue.then(job);
  queue = done.catch(() => {});
  return done;
}

/** Saves, and hears what other tabs and programs have done. */
async function sync() {
  clearTimeout(saveTimer);
  const done = isSaved() ? ask("poll") : inTurn(save);
  const error = await done.then(
    () => null,
    (/** @type {Error} */ error) => error,
  );
  if (error || trouble) {
    trouble = error;
    changed();
  }
}

export async function start() {
  await ask("poll");
  const tick = async () => {
    if (!document.hidden || !isSaved()) await sync();
    setTimeout(tick, POLL_MS);
  };
  setTimeout(tick, POLL_MS);
  addEventListener("focus", sync);
  addEventListener("blur", sync);
  addEventListener("beforeunload", (event) => {
    if (isSaved()) return;
    sync();
    event.preventDefault();
  });
}

/** The words that have not been saved, for the teacher to copy. */
export const unsavedWords = () =>
  [...unsaved].flatMap(([number, { before, after }]) =>
    TYPED.filter((name) => after[name] && after[name] !== before[name]).map(
      (name) => `“${after[name]}” on card ${number}`,
    ),
  );

export const hasStopped = () => trouble instanceof Stopped;

/** A card that is refused, as when the file is full, does not hold up the others. */
async function save() {
  let refusal;
  for (const edit of [...unsaved.values()]) {
    await saveEdit(edit).catch((error) => (refusal = error));
  }
  if (refusal) throw refusal;
}

/** @param {Edit} edit */
async function saveEdit(edit) {
  const sent = edit.after;
  const reply = await post("edit", edit);
  if (edit.after === sent) unsaved.delete(sent.number);
  else edit.before = sent;
  // After a clash, ours has become a card of its own.
  swap(sent.number, reply.result.number);
  take(reply.state);
}

/**
 * Follows a card to the number that the server has given it. A new card here may have had that
 * number. It gets the other one, until the server finds it a free one.
 * @param {number} from
 * @param {number} to
 */
function swap(from, to) {
  if (from === to) return;
  /** @param {number} number */
  const swapped = (number) => (number === from ? to : number === to ? from : number);
  const edits = [...unsaved];
  unsaved.clear();
  for (const [old, edit] of edits) {
    const number = swapped(old);
    [edit.before, edit.after] = [edit.before, edit.after].map((card) => ({ ...card, number }));
    unsaved.set(number, edit);
  }
  for (const card of subjects) card.number = swapped(card.number);
  open = swapped(open);
}

/** @param {State} news */
function take(news) {
  state = news;
  saved = new Map(state.cards.map((card) => [card.number, card]));
  const isGone = isFresh ? !state.free.includes(open) : !saved.has(open) && !unsaved.has(open);
  if (isGone) {
    const others = [...saved.keys()];
    const near = others.find((number) => number > open) ?? others.pop();
    isFresh = (isFresh || !near) && Boolean(freeNumber());
    open = (isFresh ? freeNumber() : near) ?? open;
  }
  changed();
}

const freeNumber = () => state.free.find((number) => !unsaved.has(number));

/**
 * @param {number} number
 * @returns {Card}
 */
function blank(number) {
  const texts = { answer: "", layout: "", picture: "", accept: "", hint: "", explanation: "" };
  return { number, ...texts, wicked: false, junior: false, colour: false };
}
