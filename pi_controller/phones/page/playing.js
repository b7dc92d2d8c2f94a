// A seat's page: its keys, and the line for a guess.

import { field, fill, find, makeKey, paint, showOnly, showPicture, typedIn, write } from "./dom.js";
import { onChoice, onTouch } from "./finger.js";

/** @typedef {import("./types.js").PageKey} PageKey */

const OWN_BUZZER = ["join", "roll", "buzz"];
// The table takes one guess a second.
const GUESS_MS = 1100;

export class Playing {
  /** @param {(message: import("./types.js").FromPhone) => void} send */
  constructor(send) {
    this.send = send;
    // What the line was last open for. The menu only hides it, and what was typed stays.
    /** @type {number | null} */
    this.question = null;
    this.sent = "";
    // The wrong guesses as they were last shown.
    this.wrong = "";
    find("#guessing").onsubmit = (event) => {
      event.preventDefault();
      this.guess();
    };
    // Otherwise the tap takes the focus from the line, and the keyboard goes away.
    find("#send").onmousedown = (event) => event.preventDefault();
  }

  /** @param {import("./types.js").Colour} me @param {import("./types.js").Page} page */
  show(me, page) {
    paint(document.body, me);
    showPicture("#me img", me.seat);
    showPicture("#watch img", me.seat);
    write("#me span", me.name || me.label);
    write("#prompt", page.prompt);
    write("#answer strong", page.answer);
    find("#answer").hidden = !page.answer;
    this.showGuessing(page);
    const hasABuzzer = page.keys.some(({ role }) => role === "buzz");
    for (const row of ["choices", "asides", "tools"]) {
      const keys = page.keys.filter((key) => rowOf(key, hasABuzzer) === row);
      fill(`#${row}`, keys, (key) => this.pageKey(key, row === "choices"));
    }
    find("#watch").hidden = !find("#choices").hidden || Boolean(page.answer);
    showOnly("playing");
  }

  /** @param {import("./types.js").Page} page */
  showGuessing(page) {
    const line = field("#guess");
    const wrong = page.wrong_guesses.join(" / ");
    // The table tidies a guess, so it may not come back as it was sent.
    const hasGrown = page.wrong_guesses.length > 0 && wrong !== this.wrong;
    const wasWrong = this.sent && (hasGrown || page.wrong_guesses[0] === this.sent);
    if (page.guess !== null) this.wrong = wrong;
    const isNew = page.guess !== null && page.guess !== this.question;
    if (isNew || (wasWrong && typedIn("#guess") === this.sent)) line.value = "";
    if (isNew || wasWrong) this.sent = "";
    if (isNew) field("#send").disabled = false;
    this.question = page.guess ?? this.question;
    find("#guessing").hidden = page.guess === null;
    write("#wrong-guesses", wrong);
    find("#wrong").hidden = !page.wrong_guesses.length;
  }

  /** @param {PageKey} key @param {boolean} isLarge */
  pageKey({ button, question, role, picture, label, marked }, isLarge) {
    const made = makeKey(picture, label);
    const isBuzzer = isLarge && OWN_BUZZER.includes(role);
    made.classList.toggle("coloured", isBuzzer);
    made.classList.toggle("marked", marked && isLarge);
    made.classList.toggle("choice", role === "choice");
    const tap = () => this.send({ type: "Tap", button, question, at: performance.now() / 1000 });
    if (isBuzzer) onTouch(made, tap, role === "buzz");
    else onChoice(made, tap);
    return made;
  }

  guess() {
    const text = typedIn("#guess");
    if (!text || this.question === null) return;
    this.sent = text;
    this.send({ type: "Guess", text, question: this.question, at: performance.now() / 1000 });
    field("#send").disabled = true;
    setTimeout(() => (field("#send").disabled = false), GUESS_MS);
  }
}

/** A buzzer keeps all its room, or the second thumb in a close race would land on Yes.
 * @param {PageKey} key @param {boolean} hasABuzzer */
function rowOf({ role, marked }, hasABuzzer) {
  if (role === "tool") return "tools";
  if (hasABuzzer) return role === "buzz" ? "choices" : "asides";
  const isSmall = ["aside", "skip", ...(marked ? ["join", "start"] : [])].includes(role);
  return isSmall ? "asides" : "choices";
}
