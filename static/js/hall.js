// The lounge page works as plain forms. This keeps it live.

import { LIVE, connect, swap } from "./socket.js";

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

function onState(state) {
  const live = state === LIVE;
  document.getElementById("connection").hidden = live;
  document.body.toggleAttribute("data-live", live);
}

rules.addEventListener("change", offerSeats);
addEventListener("pageshow", offerSeats);
const { socket, seen } = document.getElementById("actions").dataset;
connect(socket, { onFrame, onState, quietMs: 10000, firstQuery: `?seen=${seen}` });
