// The lounge page works as plain forms. This sums up its choices, and puts an invitation in its title.

import { extend } from "./live.js";

const title = document.title;
const form = document.getElementById("new-table");
const { seats, level } = form.elements;

function showChoices() {
  const rules = form.querySelector("[name=rules]:checked");
  const most = Number(rules?.dataset.seats);
  for (const option of seats.options) option.disabled = option.value > most;
  if (seats.value > most) seats.value = most;
  const name = rules?.nextElementSibling.textContent;
  const [size, house] = [seats, level].map((field) => field.selectedOptions[0]?.text);
  if (name) form.querySelector("summary").textContent = `${name} · ${size} players · ${house}`;
}

function afterFrame() {
  document.title = document.querySelector(".invitation, #unread .go") ? `You are invited! · ${title}` : title;
}

form.addEventListener("change", showChoices);
addEventListener("pageshow", showChoices);
extend({ afterFrame });
