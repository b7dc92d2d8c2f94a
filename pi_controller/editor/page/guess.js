// Tries a guess on the open card, with the judge that the table uses for typed guesses.

import * as cards from "./cards.js";
import { byId, input, onClick, setText } from "./dom.js";

const PATIENCE_MS = 250;

const guess = input("guess");
let [number, asked, timer] = [0, "", 0];

/**
 * @param {string} text
 * @param {boolean} [isRight]
 */
function showVerdict(text, isRight) {
  setText(byId("verdict"), text);
  byId("verdict").classList.toggle("right", isRight === true);
  byId("allow").hidden = isRight !== false;
}

async function judge() {
  const wanted = asked;
  try {
    const isRight = await cards.ask("judge", { card: cards.current(), guess: guess.value });
    const verdict = `The table counts that as ${isRight ? "right" : "wrong"}.`;
    if (wanted === asked) showVerdict(verdict, isRight);
  } catch (error) {
    if (wanted === asked) showVerdict(/** @type {Error} */ (error).message);
  }
}

function judgeSoon() {
  if (number !== cards.open) [number, guess.value] = [cards.open, ""];
  const { answer, accept, layout } = cards.current();
  const wanted = JSON.stringify([guess.value, answer, accept, layout]);
  if (wanted === asked) return;
  asked = wanted;
  clearTimeout(timer);
  if (guess.value.trim()) timer = setTimeout(judge, PATIENCE_MS);
  else showVerdict("");
}

cards.watch(judgeSoon);
guess.addEventListener("input", judgeSoon);
onClick(byId("allow"), () => {
  const others = cards.current().accept.replace(/[\s;]+$/, "");
  cards.change({ accept: [others, guess.value.trim()].filter(Boolean).join("; ") });
  guess.focus();
});
