// Puts the finished cards on a stick, or in a folder that stands for one.

import * as cards from "./cards.js";
import { byId, counted, dialog, input, make, onClick, setText, setUsable } from "./dom.js";
import { finishLayout } from "./form.js";
import { showWhatIsReady } from "./list.js";

/** @typedef {{path: string, name: string, is_a_stick: boolean, is_fat: boolean}} Destination */

const LOOK_FOR_STICKS_MS = 1500;

const packing = dialog("packing");
const [fill, outcome] = [byId("fill"), byId("filled")];
/** @type {Destination[]} */
let destinations = [];
/** @type {Record<number, number>} The new numbers that the teacher has been asked about. */
let moves = {};
let lookTimer = 0;

function chosen() {
  const radio = /** @type {HTMLInputElement} */ (packing.querySelector("[name=to]:checked"));
  return destinations[Number(radio.value)];
}

async function look() {
  const seen = await cards.ask("packing").finally(lookLater);
  const haveChanged = JSON.stringify(seen.destinations) !== JSON.stringify(destinations);
  // A choice that is out of sight must not change.
  if (haveChanged && !byId("choices").hidden) {
    destinations = seen.destinations;
    const first = destinations.findIndex((each) => each.is_fat);
    byId("destinations").replaceChildren(
      ...destinations.map((each, at) => option(each, at, at === first)),
    );
    byId("no-stick").hidden = destinations.length > 1;
    offer();
  }
  showWhatIsReady(byId("packing-count"));
  showVoices(seen.unspoken, seen.can_synthesise);
}

function lookLater() {
  clearTimeout(lookTimer);
  // If that fails, the bar at the top of the page says why.
  lookTimer = setTimeout(() => packing.open && look().catch(() => {}), LOOK_FOR_STICKS_MS);
}

/**
 * @param {Destination} destination
 * @param {number} at
 * @param {boolean} isChosen
 */
function option({ name, path, is_a_stick, is_fat }, at, isChosen) {
  const radio = make("input", { type: "radio", name: "to", value: String(at) });
  [radio.checked, radio.disabled] = [isChosen, !is_fat];
  const note = is_fat
    ? path
    : "The table cannot read this one. Use one that is formatted as FAT or exFAT.";
  const words = make("span", {}, is_a_stick ? `The stick ${name}` : name, make("small", {}, note));
  return make("label", { class: "option" }, radio, words);
}

/**
 * @param {number} unspoken
 * @param {boolean} canSynthesise
 */
function showVoices(unspoken, canSynthesise) {
  const left = cards.state.clips_to_make;
  const lack =
    `Not recorded: ${unspoken} of the answers, hints and explanations. ` +
    "That is fine: the table shows them, or asks a player to read them.";
  const busy = `Recording, with ${left} to go. The first time, this downloads a voice of 330 MB.`;
  setText(byId("unspoken"), left ? busy : unspoken ? lack : "The table can say every card.");
  byId("synthesise").hidden = !canSynthesise || !unspoken;
  setUsable(byId("synthesise"), !left);
  setUsable(fill, !left);
}

function offer() {
  moves = {};
  outcome.replaceChildren();
  byId("choices").hidden = fill.hidden = false;
  byId("show-folder").hidden = true;
  fill.textContent = chosen().is_a_stick ? "Fill the stick" : "Fill the folder";
}

/**
 * @param {boolean} isDone
 * @param {...(Node | string)} parts
 */
function conclude(isDone, ...parts) {
  outcome.replaceChildren(...parts);
  outcome.classList.toggle("asks", !isDone);
  byId("choices").hidden = true;
  fill.hidden = isDone;
  outcome.focus();
}

async function fillIt() {
  const destination = chosen();
  const options = {
    only_own: input("only-own").checked,
    remove_others: input("remove-others").checked,
  };
  const renumbered = Object.values(moves);
  fill.textContent = "Copying…";
  if (renumbered.length) await cards.ask("renumber", { moves }).finally(offer);
  const filled = await cards.ask("fill", { destination: destination.path, options }).finally(offer);
  moves = filled.moves;
  if (Object.keys(moves).length) return askToRenumber();

  const steps = [
    destination.is_a_stick
      ? "Eject the stick, and plug it into the table."
      : "Copy the folder called pi-controller onto a USB stick, and plug that into the table.",
    "The table says what it has found. Press Yes.",
    "Open Whatzit?, and play.",
  ];
  const reprint = renumbered.length
    ? [`${counted(renumbered.length, "card")} got a new number. If you have printed, print again.`]
    : [];
  const copied = counted(cards.state.cards.length - cards.state.unfinished.length, "card");
  conclude(
    true,
    make("p", {}, make("strong", {}, `${copied} copied`), ` to ${filled.folder}`),
    make("ol", {}, ...steps.map((step) => make("li", {}, step))),
    ...[...reprint, ...filled.cautions].map((text) => make("p", { class: "caution" }, text)),
  );
  byId("show-folder").hidden = destination.is_a_stick;
}

function askToRenumber() {
  const pairs = Object.entries(moves);
  const examples = pairs.slice(0, 5).map(([from, to]) => `${from} becomes ${to}`);
  conclude(
    false,
    make(
      "strong",
      {},
      `Nothing is copied yet: ${counted(pairs.length, "card")} must be renumbered first.`,
    ),
    make(
      "p",
      {},
      "The stick, or the table that it has been in, uses these numbers differently. " +
        "With new ones, what you print will agree with what the table calls.",
    ),
    make("p", {}, `${examples.join(", ")}${pairs.length > examples.length ? ", and so on" : ""}.`),
  );
  fill.textContent = "Renumber and copy";
}

onClick(byId("pack"), async () => {
  byId("choices").hidden = false;
  await finishLayout();
  await look();
  offer();
  packing.showModal();
});
onClick(fill, fillIt);
onClick(byId("synthesise"), () => cards.ask("synthesise").then(look));
onClick(byId("show-folder"), () => cards.ask("show_folder"));
packing.addEventListener("change", offer);
