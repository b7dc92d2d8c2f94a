// Recording the answer, hint and explanation, and hearing them as the table will say them.

import * as cards from "./cards.js";
import { attempt, byId, onClick, setText, tell } from "./dom.js";
import { lookAgain, watchLooks } from "./preview.js";

const LONGEST_MS = 30_000;
const NO_MICROPHONE =
  "No microphone was found, or another program has it. Plug one in, and try again.";
const NOT_ALLOWED =
  "The browser keeps the microphone from this page. Allow it, by the page's address.";

const player = new Audio();
/** @type {MediaRecorder?} */
let recorder = null;
/** There is one microphone, so only one take is under way at a time. */
let isBusy = false;

/** @typedef {{number: number, column: string, text: string}} Words */

/** @param {Words} words */
function hear({ column, text }) {
  // A new take has the same words, and must not be taken for the last one.
  player.src = `clip?${new URLSearchParams({ column, text, at: String(Date.now()) })}`;
  return player.play().catch(({ name }) => {
    // Otherwise it was only cut short, or the browser wants a click first.
    if (name === "NotSupportedError") throw new Error("That recording cannot be played.");
  });
}

/**
 * Gives the sound, once the recorder is stopped.
 * @param {() => void} started
 * @returns {Promise<Blob>}
 */
async function listen(started) {
  player.pause();
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true }).catch((error) => {
    throw new Error(error.name === "NotAllowedError" ? NOT_ALLOWED : NO_MICROPHONE);
  });
  const mine = (recorder = new MediaRecorder(stream));
  const timer = setTimeout(() => mine.stop(), LONGEST_MS);
  return new Promise((resolve) => {
    mine.addEventListener("dataavailable", ({ data }) => {
      clearTimeout(timer);
      stream.getTracks().forEach((track) => track.stop());
      recorder = null;
      resolve(data);
    });
    mine.start();
    started();
  });
}

/** @param {HTMLElement} row */
function addButtons(row) {
  const column = /** @type {cards.Text} */ (row.dataset.spoken);
  row.append(/** @type {HTMLTemplateElement} */ (byId("voice")).content.cloneNode(true));
  const [hearIt, erase, record] = row.querySelectorAll("button");
  /** @returns {Words} */
  const words = () => ({ number: cards.open, column, text: cards.current()[column] });

  /** @param {boolean} isOn */
  function showRecording(isOn) {
    record.classList.toggle("on", isOn);
    setText(record.children[1], isOn ? "Stop" : "Record");
    label(record, isOn ? "Stop recording" : `Record the ${column}`);
  }

  async function take() {
    const said = words();
    if (!said.text.trim()) throw new Error(`Type the ${column} first, and then record it.`);
    const sound = await listen(() => {
      showRecording(true);
      tell(`Say “${said.text.trim()}”, and then press Stop.`);
    });
    showRecording(false);
    await cards.ask("record", said, sound);
    tell("Recorded. This is how the table will say it.");
    lookAgain();
    await hear(said);
  }

  showRecording(false);
  label(erase, `Delete the recording of the ${column}`);
  record.addEventListener("click", async () => {
    if (recorder) return recorder.stop();
    if (isBusy) return;
    isBusy = true;
    await attempt(take);
    isBusy = false;
  });
  onClick(hearIt, () => hear(words()));
  onClick(erase, async () => {
    tell(`${(await cards.ask("erase", words())).news} Undo brings it back.`);
    record.focus();
    lookAgain();
  });
  watchLooks(({ voices }) => {
    [hearIt.hidden, erase.hidden] = [!voices[column], voices[column] !== "own"];
    const isOurs = voices[column] === "table";
    label(hearIt, `Hear the ${column}${isOurs ? ", which the table can say already" : ""}`);
  });
}

/**
 * @param {HTMLElement} button
 * @param {string} text
 */
function label(button, text) {
  button.title = text;
  button.setAttribute("aria-label", text);
}

document
  .querySelectorAll("div[data-spoken]")
  .forEach((row) => addButtons(/** @type {HTMLElement} */ (row)));
