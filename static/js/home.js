// The room and its doorstep work as plain forms. This makes them live.

import { connect, swap } from "./socket.js";

const LEAVING_MS = 10000;
const title = document.title;
const form = document.getElementById("home");

// A tap that changes the door is already loading the right page, and a reload would cancel it.
let leftAt = -Infinity;
addEventListener("beforeunload", () => (leftAt = performance.now()));

function onFrame(frame) {
  if (frame === "wrong-page") {
    if (performance.now() - leftAt > LEAVING_MS) location.reload();
    return;
  }
  swap(frame);
  document.title = document.querySelector("#knocks p") ? `Knock knock! ${title}` : title;
}

if (form.dataset.socket) connect(form.dataset.socket, { onFrame });

// Only a POST makes a guest, so that a chat app fetching its preview never appears on the sofa.
form.querySelector("[data-walk-in]")?.click();
