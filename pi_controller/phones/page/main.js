// Shows whichever page the table's last message calls for.

import { Choosing } from "./choosing.js";
import { Connection } from "./connection.js";
import { field, find, labels, showOnly, write } from "./dom.js";
import { Playing } from "./playing.js";

/** @type {import("./types.js").View | null} */
let view = null;
// A player who has a seat has asked for another colour or name.
let isMoving = false;

const connection = new Connection((message) => {
  if (message.type === "Words") {
    takeWords(message);
  } else if (message.type === "View") {
    view = message;
    show();
  } else {
    write("#notice-text", labels[message.reason] ?? "");
    find("#play-here").hidden = message.reason !== "elsewhere";
    showOnly("notice");
  }
});
const playing = new Playing((message) => connection.send(message));
const choosing = new Choosing((seat, name) => {
  connection.send({ type: "Sit", seat, name });
  if (isMoving) move(false);
});

/** @param {import("./types.js").Words} words */
function takeWords(words) {
  Object.assign(labels, words.labels);
  document.documentElement.lang = words.language;
  field("#guess").placeholder = field("#guess").title = labels.type_a_guess;
  find("#me").title = labels.change_colour;
  document.querySelectorAll("[data-label]").forEach((element) => {
    element.textContent = labels[element.getAttribute("data-label") ?? ""];
  });
}

function show() {
  if (!view) return;
  const { colours, seat, page } = view;
  const me = colours.find((colour) => colour.seat === seat);
  isMoving = isMoving && view.may_move;
  field("#me").disabled = !view.may_move;
  if (!me || isMoving) choosing.show(colours);
  else if (page) playing.show(me, page);
}

/** @param {boolean} wanted */
function move(wanted) {
  isMoving = wanted;
  show();
}

find("#me").onclick = () => move(true);
find("#play-here").onclick = () => connection.call();
// A long press on a buzzer would open the picture's menu.
find("#choices").oncontextmenu = (event) => event.preventDefault();
connection.call();
