// A replay's controls are plain links. This follows them without a page load, and can play on.

import "./sheet.js";
import { swap } from "./live.js";

const PACE_MS = 1100;
// A drag fetches only the moves that it rests on, since each one costs data.
const REST_MS = 120;
const $ = (selector) => document.querySelector(selector);
const last = Number($("#actions").dataset.last);
const seat = $("#actions").dataset.seat;

let wanted = Number($("#actions").dataset.at);
let fetching = false, timer = null, dragged = null;

async function go(move) {
  wanted = Math.max(0, Math.min(move, last));
  $("#slider").value = wanted;
  if (fetching) return;
  fetching = true;
  try {
    // Taps that come while one move is on its way skip to wherever they have got to.
    while (wanted !== Number($("#actions").dataset.at)) await show(`?seat=${seat}&move=${wanted}`);
    $("#connection").hidden = true;
  } catch {
    $("#connection").hidden = false;
    $("#slider").value = wanted = Number($("#actions").dataset.at);
    play(false);
  }
  fetching = false;
  if (wanted === last) play(false);
}

async function show(address) {
  const response = await fetch(address, { headers: { "HX-Request": "true" } });
  if (!response.ok) throw new Error(response.statusText);
  const html = await response.text(), focused = document.activeElement.id;
  swap(html);
  history.replaceState(null, "", address);
  for (const field of document.querySelectorAll("[type=hidden][name=move]")) field.value = $("#actions").dataset.at;
  document.getElementById(focused)?.focus();
  label();
  share(address);
}

function share(query) {
  const moved = (address) => address.split("?")[0] + query;
  const link = $(".share [data-link]"), chat = $(".share a"), code = $(".share img");
  chat.href = chat.href.replace(encodeURIComponent(link.textContent), encodeURIComponent(moved(link.textContent)));
  link.textContent = moved(link.textContent);
  // Once it has been shown, each new address would be fetched, so it is folded away and lazy again.
  code.closest("details").open = false;
  code.replaceWith(Object.assign(new Image(code.width, code.height), { loading: "lazy", alt: code.alt, src: moved(code.src) }));
}

function play(on) {
  clearInterval(timer);
  timer = on ? setInterval(() => fetching || go(wanted + 1), PACE_MS) : null;
  if (on) go(wanted === last ? 0 : wanted + 1);
  label();
}

function label() {
  $("#play span").textContent = $("#play").dataset[timer ? "pause" : "play"];
}

const STEPS = { first: () => 0, back: () => wanted - 1, forward: () => wanted + 1, last: () => last };
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last", " ": "play" };

function use(control) {
  clearTimeout(dragged);
  play(control === "play" && !timer);
  if (control !== "play") go(STEPS[control]());
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("#actions .button");
  if (!control || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  use(control.id);
});

$("#slider").addEventListener("input", ({ target }) => {
  play(false);
  clearTimeout(dragged);
  dragged = setTimeout(() => go(Number(target.value)), REST_MS);
});

document.addEventListener("keydown", (event) => {
  const control = KEYS[event.key];
  const taken = event.target.closest(event.key === " " ? "button, .sheet" : ".sheet");
  if (!control || taken || event.altKey || event.metaKey) return;
  event.preventDefault();
  use(control);
});

// A browser may have put back the value that the slider had before a reload.
$("#slider").value = wanted;
document.documentElement.classList.add("scripted");
