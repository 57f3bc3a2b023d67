// Follows the result's `data-after` link after a countdown, unless the player taps or types first.

import { isLeaving } from "../live.js";

let timer = null;

const link = () => document.querySelector("#next [data-after]");

export function update() {
  if (timer || !link()) return;
  let left = Number(link().dataset.after);
  timer = setInterval(() => {
    if (!link() || isLeaving()) return stop();
    link().dataset.left = --left;
    if (left <= 0) link().click();
  }, 1000);
}

function stop() {
  clearInterval(timer);
  link()?.removeAttribute("data-left");
}

// Taps during the last card's animation were meant for the hand, so they do not cancel it.
for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => document.querySelector(".lingering") || stop());
