// Photographs and card files, whether they are chosen, dropped or pasted.

import * as cards from "./cards.js";
import { attempt, byId, counted, input, onClick, setText, tell } from "./dom.js";
import { watchLooks } from "./preview.js";

// A browser does not know every kind that we read.
const PICTURE = /\.(heic|heif|avif|jfif|tiff?|webp)$/i;
// A drag says twice a second that it goes on, but does not always say that it has been given up.
const DRAG_ENDS_MS = 1000;

/** The open card's photograph, if it cannot be shown. */
let lostPicture = "";

function draw() {
  const { picture, layout } = cards.current();
  byId("photographed").hidden = !picture;
  byId("written").hidden = byId("palette").hidden = Boolean(picture && !layout);
  setText(byId("photo-label"), picture ? "Use another photograph" : "Use a photograph");
}

/**
 * Gives the number of its card. That is a new one, unless the puzzle of `onto` is still as it was.
 * @param {File} file
 * @param {cards.Card?} onto
 */
async function addPhotograph(file, onto) {
  const { picture, answer } = await cards.ask("photograph", { name: file.name }, file);
  const number = onto && isAsItWas(onto) ? onto.number : cards.newNumber();
  cards.change({ picture, layout: "", answer: cards.cardAt(number).answer || answer }, number);
  return number;
}

/** @param {cards.Card} card */
function isAsItWas({ number, layout, picture }) {
  const now = cards.cardAt(number);
  return now.layout === layout && now.picture === picture;
}

/** @param {cards.Card} card */
const hasPuzzle = ({ layout, picture }) => layout.trim() || (picture && picture !== lostPicture);

/**
 * One bad file does not stop the others.
 * @param {File[]} files
 * @param {boolean} replaces Whether a photograph takes the place of the open card's puzzle.
 */
async function add(files, replaces = false) {
  const onto = replaces || !hasPuzzle(cards.current()) ? cards.current() : null;
  const faults = [];
  let [photographs, first, news] = [0, 0, ""];
  for (const file of files) {
    tell(`Reading ${file.name}…`);
    try {
      if (replaces || file.type.startsWith("image/") || PICTURE.test(file.name)) {
        const number = await addPhotograph(file, onto);
        first ||= number;
        news =
          ++photographs > 1
            ? `${counted(photographs, "card")} made.`
            : `The photograph is on card ${number}.`;
      } else {
        const done = await cards.ask("bring", { name: file.name }, file);
        [first, news] = [first || done.number, done.news];
      }
    } catch (error) {
      faults.push(/** @type {Error} */ (error).message);
    }
  }
  cards.show(first);
  if (first) byId("answer").focus();
  const more = faults.length > 1 ? ` ${counted(faults.length - 1, "other file")} failed too.` : "";
  if (faults.length) throw new Error(faults[0] + more);
  tell(news);
}

/**
 * @param {string} button
 * @param {HTMLInputElement} chooser
 * @param {boolean} replaces
 */
function chooseWith(button, chooser, replaces) {
  onClick(byId(button), () => chooser.click());
  chooser.addEventListener("change", () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = "";
    attempt(() => add(files, replaces));
  });
}

const takesFiles = () => !document.querySelector("dialog[open]");

cards.watch(draw);
watchLooks(({ faults }, { picture }) => {
  lostPicture = faults.some(({ column }) => column === "picture") ? picture : "";
});
chooseWith("photo", input("photo-file"), true);
chooseWith("bring", input("files"), false);
onClick(byId("turn"), async () => {
  const card = cards.current();
  const { picture } = await cards.ask("turn", { picture: card.picture });
  if (isAsItWas(card)) cards.change({ picture }, card.number);
});
onClick(byId("no-photo"), () => {
  cards.change({ picture: "", colour: false });
  byId("layout").focus();
});

let dragTimer = 0;
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  byId("drop").hidden = !takesFiles();
  clearTimeout(dragTimer);
  dragTimer = setTimeout(() => (byId("drop").hidden = true), DRAG_ENDS_MS);
});
addEventListener("dragleave", (event) => {
  if (!event.relatedTarget) byId("drop").hidden = true;
});
// Or one of our own pictures could be dropped as a photograph.
addEventListener("dragstart", (event) => {
  if (event.target instanceof HTMLImageElement) event.preventDefault();
});
addEventListener("drop", (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  byId("drop").hidden = true;
  if (files.length === 0) return;
  event.preventDefault();
  if (takesFiles()) attempt(() => add(files));
});
document.addEventListener("paste", ({ clipboardData }) => {
  const files = [...(clipboardData?.files ?? [])];
  // A word processor or a spreadsheet copies a picture of its text along with the text.
  const isText = clipboardData?.types.includes("text/html") && clipboardData.getData("text/plain");
  if (files.length && !isText && takesFiles()) attempt(() => add(files));
});
