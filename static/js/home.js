// The room and its doorstep work as plain forms. This makes them live.

import { BLOCKED, connect, isLeaving, swap } from "./socket.js";

const REFRESH_MS = 1000 * document.getElementById("fallback").dataset.refresh;
const title = document.title;
const form = document.getElementById("home");

function onFrame(frame) {
  if (frame === "wrong-page") {
    // A tap that changes the door is already loading the right page.
    if (!isLeaving()) location.reload();
    return;
  }
  swap(frame);
  document.title = document.querySelector("#knocks p") ? `Knock knock! ${title}` : title;
}

// With no socket, only loading the page again would show a knock or an opened door.
let reloading;
function onState(state) {
  clearTimeout(reloading);
  if (state === BLOCKED) reloading = setTimeout(() => isLeaving() || location.reload(), REFRESH_MS);
}

if (form.dataset.socket) connect(form.dataset.socket, { onFrame, onState });
document.documentElement.classList.add("scripted");

// Only a POST makes a guest, so that a chat app fetching its preview never appears on the sofa.
form.querySelector("[data-walk-in]")?.click();
