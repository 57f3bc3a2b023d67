// The lounge page works as plain forms. This keeps it live.

import { connect, swap } from "./socket.js";

const title = document.title;
const { rules, seats } = document.getElementById("new-table").elements;

function offerSeats() {
  const most = Number(rules.selectedOptions[0]?.dataset.seats);
  for (const option of seats.options) option.disabled = option.value > most;
  if (seats.value > most) seats.value = most;
}

function onFrame(html) {
  if (html.trim()) swap(html);
  document.title = document.querySelector(".invitation") ? `You are invited! · ${title}` : title;
}

function onState(live) {
  document.getElementById("connection").hidden = live;
  document.body.toggleAttribute("data-live", live);
}

rules.addEventListener("change", offerSeats);
addEventListener("pageshow", offerSeats);
connect(document.getElementById("actions").dataset.socket, { onFrame, onState, quietMs: 10000 });
