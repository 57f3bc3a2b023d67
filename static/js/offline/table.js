// Stands in for connection.js: the table's taps go to the worker, and its frames come back.

import { startEngine } from "./engine.js";
import * as store from "./store.js";

const $ = (selector) => document.querySelector(selector);
const form = $("#table");
const CHOOSER = "/offline/play/";
const { broken, unsaved } = $("#words").dataset;

let engine, timer, queue = Promise.resolve();
// The saved game as this tab last knew it. Another tab may have played on since.
let known;

function show(html) {
  const detail = [...html.matchAll(/id="([\w-]+)" hx-swap-oob/g)].map((found) => found[1]);
  form.dispatchEvent(new CustomEvent("table:before-frame", { detail }));
  htmx.swap(document.body, html, { swapStyle: "none", settleDelay: 0 });
  form.dispatchEvent(new CustomEvent("table:frame", { detail }));
}

const say = (words) => show(`<p id="notice" hx-swap-oob="true">${words}</p>`);

function save({ saved, options, going, outcome }) {
  try {
    store.saveGame(saved);
    known = saved;
    store.keep({ options, going });
    if (outcome) store.count(outcome);
  } catch {
    say(unsaved);
  }
}

function open() {
  const { choice, options } = store.kept();
  known = store.savedGame();
  return known || choice ? engine({ do: "open", saved: known, choice, options }) : { left: true };
}

async function exchange(request) {
  const isStale = request.do === "open" || known !== store.savedGame();
  // Only a person takes the game back from another tab, or two would play against each other.
  if (isStale && ["tick", "pause"].includes(request.do)) return {};
  const answer = await (isStale ? open() : engine(request));
  if ("saved" in answer) save(answer);
  if (answer.left) location.replace(CHOOSER);
  if (answer.refusal) {
    stop(answer.refusal);
    store.keep({ going: false });
  }
  if (answer.frame) show(answer.frame);
  clearTimeout(timer);
  if (typeof answer.wait === "number") timer = setTimeout(() => document.hidden || ask({ do: "tick" }), answer.wait * 1000);
  return answer;
}

function ask(request) {
  return (queue = queue.then(() => exchange(request)).catch(fail));
}

function fail(error) {
  stop(broken);
  reportError(error);
  return {};
}

function stop(words) {
  const layout = $("#layout.dealing");
  if (!layout) return say(words);
  layout.querySelector("p").textContent = words;
  layout.querySelector("a").hidden = false;
}

// The last part of a button's address says what it asks for, as in /t/CODE/hint/.
const send = (url, fields) => ask({ do: url.split("/").at(-2), ...fields });
const post = (url, fields) => send(url, fields).then(() => true);

form.connection = {
  post,
  again: post,
  read: (url) => send(url).then(({ html }) => html),
  move: (move) => ask({ do: "move", move, step: $("#step").value }),
};

// Buttons that would load another page from the server, such as Leave.
document.addEventListener("submit", (event) => {
  if (event.target !== form || event.defaultPrevented) return;
  event.preventDefault();
  if (event.submitter) send(event.submitter.formAction);
});

async function start({ worker, table }) {
  engine = await startEngine(worker);
  if (!engine) return location.replace(CHOOSER);
  if (!(await ask({ do: "open" })).frame) return;
  document.addEventListener("visibilitychange", () => document.hidden || ask({ do: "wake" }));
  await import(table);
  form.toggleAttribute("data-live", true);
}

start($("#offline").dataset).catch(fail);
