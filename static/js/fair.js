// The browser's side of a fair shuffle: cut once the hash is on show, remember both, and check
// them when the secret is revealed. See /fair/.

const MEMORY = "whot-cuts";
const REMEMBERED = 40;
const PLAY_NOW = "play-now";
const HEADINGS = { good: "passed", bad: "failed" };

let memory = {};

function recall() {
  try {
    memory = JSON.parse(localStorage.getItem(MEMORY)) ?? {};
  } catch {
    // Storage is switched off, so this page's own memory has to do.
  }
  return memory;
}

function remember(changes) {
  const entries = Object.entries({ ...recall(), ...changes }).filter(([, kept]) => kept);
  memory = Object.fromEntries(entries.slice(-REMEMBERED));
  try {
    localStorage.setItem(MEMORY, JSON.stringify(memory));
  } catch {
    // As above.
  }
}

const hex = (bytes) => [...new Uint8Array(bytes)].map((byte) => byte.toString(16).padStart(2, "0")).join("");

function cutFor(place, hash) {
  const known = recall()[place];
  const cut = known?.hash === hash ? known.cut : hex(crypto.getRandomValues(new Uint8Array(16)));
  remember({ [place]: { hash, cut } });
  return cut;
}

const isSpent = (hash) => Object.entries(recall()).some(([key, kept]) => key.startsWith("game") && kept.hash === hash);

// Back can bring back a form whose secret has already been dealt with. It gets a new one.
let renewing;

function renewShuffle() {
  const ticket = document.querySelector("[name=ticket]"), form = ticket?.form;
  if (!form || !isSpent(form.elements.hash.value)) return null;
  return (renewing ??= fetch("/promise/")
    .then((response) => response.text())
    .then((html) => {
      const fresh = new DOMParser().parseFromString(html, "text/html");
      for (const part of ["[name=ticket]", "[name=hash]", ".seal"]) form.querySelector(part).replaceWith(fresh.querySelector(part));
    })
    // With no new secret the game is dealt uncut, and its result says so.
    .catch(() => (form.elements.hash.value = ""))
    .finally(() => (renewing = null)));
}

addEventListener("pageshow", renewShuffle);

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const action = new URL(submitter?.getAttribute("formaction") ?? form.action, location).pathname;
  const hash = form.querySelector("[name=hash]")?.value;
  form.querySelector("[name=cut]")?.remove();
  const place = action === "/play/" ? PLAY_NOW : /\/(sit|again)\/$/.test(action) && location.pathname;
  if (place === PLAY_NOW && renewShuffle()) {
    event.preventDefault();
    renewing.then(() => (submitter ? submitter.click() : form.submit()));
    return;
  }
  if (!place || !hash || isSpent(hash)) return;
  const value = cutFor(place, hash);
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "cut", value }));
}, { capture: true });

let cutSent;

function cutWhileWaiting(form) {
  const address = form.querySelector("[data-cut-wanted]")?.dataset.cutWanted;
  const hash = form.querySelector("[name=hash]")?.value;
  if (!address || !hash || cutSent === hash) return;
  cutSent = hash;
  const fields = { hash, cut: cutFor(location.pathname, hash), csrfmiddlewaretoken: form.csrfmiddlewaretoken.value };
  fetch(address, { method: "POST", body: new URLSearchParams(fields) }).catch(() => (cutSent = null));
}

// Ties a cut to the game that followed it, so that a swapped secret cannot pass as "no cut".
function pinToGame(form) {
  const game = form.querySelector("[data-game]")?.dataset.game;
  if (!game || !form.querySelector(".seat.me") || `game-${game}` in memory) return;
  if (`game-${game}` in recall() || form.querySelector("[data-game-over]")) return;
  const kept = memory[location.pathname] ?? memory[PLAY_NOW] ?? {};
  remember({ [`game-${game}`]: kept, [location.pathname]: null, [PLAY_NOW]: null });
}

async function verdict({ secret, cuts }, kept) {
  if (!crypto.subtle) return "shown";
  const hash = hex(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(secret)));
  if (hash !== kept.hash) return "bad";
  return cuts.split(" ").includes(kept.cut) ? "good" : "uncut";
}

async function check(form) {
  const proof = form.querySelector("#proof:not([data-verdict])");
  const kept = proof && recall()[`game-${proof.dataset.id}`];
  if (!kept?.hash) return;
  const words = proof.dataset, outcome = await verdict(proof.dataset, kept);
  proof.querySelector("[data-kept]").textContent = words[outcome].replace("{hash}", kept.hash).replace("{cut}", kept.cut);
  if (outcome in HEADINGS) proof.querySelector("summary").textContent = words[HEADINGS[outcome]];
  proof.dataset.verdict = outcome;
}

const table = document.getElementById("table");
if (table) {
  const look = () => [cutWhileWaiting, pinToGame, check].forEach((step) => step(table));
  table.addEventListener("table:frame", look);
  look();
  remember({ [PLAY_NOW]: null });
}
