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
  const players = document.getElementById("choices").dataset.players.replace("{count}", size);
  if (name) form.querySelector("summary").textContent = `${name} · ${players} · ${house}`;
}

function afterFrame() {
  document.title = document.querySelector(".invitation, #unread .go") ? `${form.dataset.invited} · ${title}` : title;
}

form.addEventListener("change", showChoices);
addEventListener("pageshow", showChoices);
extend({ afterFrame });
