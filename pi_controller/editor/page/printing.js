// Makes a PDF of the finished cards, which the browser then shows and prints.

import * as cards from "./cards.js";
import { byId, counted, dialog, input, make, onClick } from "./dom.js";
import { finishLayout } from "./form.js";
import { showWhatIsReady } from "./list.js";

const printing = dialog("printing");
const outcome = byId("printed");

async function makePages() {
  const form = /** @type {HTMLInputElement} */ (printing.querySelector("[name=form]:checked"))
    .value;
  outcome.textContent = "Making the pages…";
  try {
    const options = { form, paper: input("paper").value, low_ink: input("low-ink").checked };
    const { address, pages } = await cards.ask("print", options);
    const href = `printed/${address.split("/").map(encodeURIComponent).join("/")}`;
    const link = make(
      "a",
      { href, target: "_blank" },
      `Open the ${counted(pages, "page")} to print`,
    );
    const sides = form === "loose" ? "on both sides, flipping on the long edge" : "on one side";
    outcome.replaceChildren(link, make("small", {}, `Print at actual size, ${sides}.`));
    link.focus();
  } catch (error) {
    outcome.replaceChildren();
    throw error;
  }
}

// Many who live elsewhere have their browsers in American English, but few of them their clocks.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone.startsWith("America/") && /-(US|CA|MX)$/.test(navigator.language))
  input("paper").value = "letter";

onClick(byId("print"), async () => {
  await finishLayout();
  await cards.ask("poll");
  showWhatIsReady(byId("printing-count"));
  outcome.replaceChildren();
  printing.showModal();
});
onClick(byId("make-pages"), makePages);
printing.addEventListener("change", () => outcome.replaceChildren());
