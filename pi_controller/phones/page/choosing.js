// Choosing a colour, and giving a name.

import { field, fill, find, labels, makeKey, paint, pictureOf, showOnly, showPicture, typedIn } from "./dom.js";
import { onChoice } from "./finger.js";
import { keep, recall } from "./memory.js";

/** @typedef {import("./types.js").Colour} Colour */

export class Choosing {
  /** @param {(seat: string, name: string) => void} sit */
  constructor(sit) {
    this.sit = sit;
    /** @type {Colour[]} */
    this.colours = [];
    // The seat of which we are asking "Is that you?".
    this.doubted = "";
    field("#name").value = recall("name");
    // The keyboard covers the colours.
    find("#name").onkeydown = ({ key }) => {
      if (key === "Enter") find("#name").blur();
    };
  }

  /** @param {Colour[]} colours */
  show(colours = this.colours) {
    this.colours = colours;
    if (colours.some(({ seat, state }) => seat === this.doubted && state === "played")) {
      showPicture("#asked", this.doubted);
      const replies = ["yes", "no"].map((button) => ({ button, label: labels[button] }));
      fill("#replies", replies, ({ button, label }) => this.replyKey(button, label));
      return showOnly("asking");
    }
    this.doubted = "";
    fill("#colours", colours, (colour) => this.colourKey(colour));
    for (const hint of ["locked", "confided"]) {
      find(`#${hint}`).hidden = !colours.some(({ state }) => state === hint);
    }
    showOnly("choosing");
  }

  /** @param {Colour} colour */
  colourKey(colour) {
    const { seat, state } = colour;
    const note = state === "free" ? "" : colour.name || labels[state === "taken" ? state : "playing"];
    const key = makeKey(pictureOf(seat), colour.label, note);
    paint(key, colour);
    key.className = "coloured";
    key.disabled = state !== "free" && state !== "played";
    onChoice(key, () => (state === "free" ? this.take(seat) : this.doubt(seat)));
    return key;
  }

  /** @param {string} button @param {string} label */
  replyKey(button, label) {
    const key = makeKey(pictureOf(button), label);
    onChoice(key, () => (button === "yes" ? this.take(this.doubted) : this.doubt("")));
    return key;
  }

  /** @param {string} seat */
  doubt(seat) {
    this.doubted = seat;
    this.show();
  }

  /** @param {string} seat */
  take(seat) {
    keep("name", typedIn("#name"));
    this.sit(seat, typedIn("#name"));
  }
}
