// A link on the result that is followed by itself, unless the player touches anything first.

import { isLeaving } from "../socket.js";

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

// A late tap on a card, while the last one is still landing, is not a wish to stay.
for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => document.querySelector(".lingering") || stop());
