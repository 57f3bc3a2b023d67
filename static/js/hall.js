// The lounge page works as plain forms. This keeps it live.

import { LIVE, connect, swap } from "./socket.js";

const title = document.title;
const form = document.getElementById("new-table");
const { rules, seats, level } = form.elements;

function showChoices() {
  const most = Number(rules.selectedOptions[0]?.dataset.seats);
  for (const option of seats.options) option.disabled = option.value > most;
  if (seats.value > most) seats.value = most;
  const [name, size, house] = [rules, seats, level].map((field) => field.selectedOptions[0]?.text);
  if (name) form.querySelector("summary").textContent = `${name} · ${size} players · ${house}`;
}

function onFrame(html) {
  if (html.trim()) swap(html);
  document.title = document.querySelector(".invitation, #unread .go") ? `You are invited! · ${title}` : title;
}

function onState(state) {
  const live = state === LIVE;
  document.getElementById("connection").hidden = live;
  document.body.toggleAttribute("data-live", live);
}

form.addEventListener("change", showChoices);
addEventListener("pageshow", showChoices);
const { socket, seen } = document.getElementById("actions").dataset;
connect(socket, { onFrame, onState, quietMs: 10000, firstQuery: `?seen=${seen}` });
