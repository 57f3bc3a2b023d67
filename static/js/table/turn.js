// Whose turn it is: the clock's ring, the tab's title and the sound and vibration.

import * as sound from "./sound.js";
import { words } from "./words.js";

const $ = (selector) => document.querySelector(selector);
const TITLE = document.title;
const HURRY_SECONDS = 9, TICK_SECONDS = 5;

let clock = null, wasMine = !!$("#prompt.mine"), ticked = null;

export function update(newClock) {
  if (newClock) {
    const { left, whole } = $("#step")?.dataset ?? {};
    // The server sends time left, so it does not matter what the phone thinks the time is.
    clock = whole ? { ends: performance.now() + left * 1000, whole } : null;
  }
  const mine = !!$("#prompt.mine");
  if (mine && !wasMine) sound.yourTurn();
  wasMine = mine;
  document.title = mine ? `● ${words.turn} · ${TITLE}` : TITLE;
  drawClock();
}

function drawClock() {
  const ring = $(".to-move, .coming");
  if (!ring) return;
  const left = clock ? Math.max(0, clock.ends - performance.now()) / 1000 : Infinity;
  const seconds = Math.ceil(left);
  // Not on a region itself: htmx would copy the style to its replacement, which the CSP forbids.
  (ring.closest(".seat") ?? ring).style.setProperty("--left", clock ? Math.min(1, left / clock.whole).toFixed(3) : "");
  if (seconds <= Math.min(HURRY_SECONDS, clock?.whole / 2)) ring.dataset.seconds = seconds;
  else delete ring.dataset.seconds;
  if (wasMine && seconds && seconds <= TICK_SECONDS && seconds !== ticked) sound.tick();
  ticked = seconds;
}
setInterval(() => clock && drawClock(), 200);
