// Tells a tap that was meant for a key from one that was meant for what lay there before.
//
// Every time is read from performance.now(). On iOS, a touch's own timeStamp has been known to be
// out by as long as the phone has slept.

// Nobody can see a new key and aim at it sooner.
const AIM_MS = 300;
// Touches that are closer than this are one spell of drumming.
const DRUM_MS = 500;

let touchedAt = -Infinity;
let drummingSince = -Infinity;
// A keyboard or a screen reader clicks with no finger.
let isDown = false;

function touch() {
  const now = performance.now();
  if (now - touchedAt > DRUM_MS) drummingSince = now;
  touchedAt = now;
}

window.addEventListener("pointerdown", () => { touch(); isDown = true; }, true);
window.addEventListener("click", () => isDown || touch(), true);
window.addEventListener("click", () => (isDown = false));
// A finger that slides away makes no click.
window.addEventListener("keydown", () => (isDown = false));

/** For a buzzer, which must also work under a palm, or a finger that slides or stays down.
 * @param {HTMLElement} key @param {() => void} act @param {boolean} isARace */
export function onTouch(key, act, isARace) {
  const readyAt = performance.now() + (isARace ? 0 : AIM_MS);
  showResting(key, () => readyAt);
  key.addEventListener("pointerdown", () => touchedAt >= readyAt && act());
  key.addEventListener("click", () => isDown || act());
}

/** For a choice, which a finger that was drumming before it appeared cannot make.
 * @param {HTMLElement} key @param {() => void} act */
export function onChoice(key, act) {
  const readyAt = performance.now() + AIM_MS;
  showResting(key, () => (drummingSince >= readyAt ? readyAt : Math.max(readyAt, touchedAt + DRUM_MS)));
  key.addEventListener("click", () => drummingSince >= readyAt && act());
}

/** So that a tap which will not count is no mystery, to an eye or to a screen reader.
 * @param {HTMLElement} key @param {() => number} until */
function showResting(key, until) {
  const left = until() - performance.now();
  key.setAttribute("aria-disabled", String(left > 0));
  if (left > 0) setTimeout(() => showResting(key, until), left);
}
