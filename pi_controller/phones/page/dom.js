// The few ways in which the page is changed. Words only ever go in as text.

/** @type {Record<string, string>} */
export const labels = {};

/** @param {string} selector */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @param {string} selector */
export function field(selector) {
  return /** @type {HTMLInputElement} */ (find(selector));
}

/** Android's keyboards may pass `maxlength` in the middle of a word, and the server would hang up.
 * @param {string} selector */
export function typedIn(selector) {
  const { value, maxLength } = field(selector);
  return Array.from(value.trim()).slice(0, maxLength).join("");
}

/** A screen reader reads a status out again whenever it is set.
 * @param {string} selector @param {string} text */
export function write(selector, text) {
  if (find(selector).textContent !== text) find(selector).textContent = text;
}

/** @param {string} selector @param {string} button */
export function showPicture(selector, button) {
  find(selector).setAttribute("src", pictureOf(button));
}

/** @param {string} button */
export function pictureOf(button) {
  return `pictures/${button}.svg`;
}

/** The other pages lose their keys, so that a double tap finds none that is ready for it.
 * @param {string} id */
export function showOnly(id) {
  document.querySelectorAll("main").forEach((main) => (main.hidden = main.id !== id));
  document.querySelectorAll("main[hidden] [data-count]").forEach((row) => row.replaceChildren());
}

/** @param {string} picture @param {string} label @param {string} [note] */
export function makeKey(picture, label, note) {
  const key = document.createElement("button");
  key.append(
    Object.assign(document.createElement("img"), { src: picture, alt: "", draggable: false }),
    Object.assign(document.createElement("span"), { textContent: label }),
  );
  if (note) key.append(Object.assign(document.createElement("small"), { textContent: note }));
  return key;
}

/** @param {HTMLElement} element @param {import("./types.js").Colour} colour */
export function paint(element, colour) {
  element.style.setProperty("--fill", colour.fill);
  element.style.setProperty("--on-fill", colour.ink);
}

/** @type {WeakMap<Element, string>} */
const madeFrom = new WeakMap();

/** Keeps the keys that have not changed, so that a finger or the focus stays on them.
 * @template T
 * @param {string} selector @param {T[]} items @param {(item: T) => HTMLElement} make */
export function fill(selector, items, make) {
  const row = find(selector);
  const wanted = items.map((item) => JSON.stringify(item));
  for (const old of Array.from(row.children)) {
    if (!wanted.includes(madeFrom.get(old) ?? "")) old.remove();
  }
  items.forEach((item, place) => {
    const there = row.children.item(place);
    if (there && madeFrom.get(there) === wanted[place]) return;
    const key = make(item);
    madeFrom.set(key, wanted[place]);
    row.insertBefore(key, there);
  });
  while (row.children.length > items.length) row.lastElementChild?.remove();
  row.hidden = !items.length;
  row.dataset.count = String(items.length);
  row.classList.toggle("many", items.length > 6);
}
