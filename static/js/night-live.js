// Keeps a night's page, or its wall, up to date: by socket, or by asking while there is none.

import { LIVE, connect, jittered, swap } from "./socket.js";

const POLL_MS = 6000;
const ANSWER_MS = 15000;
const GO_TO = "go-to ";

// `onGoTo` is given the address whenever the server would take this person's pages elsewhere.
export function keepLive(onGoTo) {
  const night = document.getElementById("night").dataset;
  const warning = document.getElementById("connection");
  let live = false, seen = night.seen;

  function onFrame(html) {
    if (html.startsWith(GO_TO)) return onGoTo(html.slice(GO_TO.length));
    // A QR code that is being scanned must not fold away because somebody has joined.
    const folds = [...document.querySelectorAll("details[id]")];
    swap(html);
    for (const { id, open } of folds) document.getElementById(id)?.toggleAttribute("open", open);
    dispatchEvent(new Event("night:frame"));
  }

  function onState(state) {
    live = state === LIVE;
    if (!live) return;
    seen = "";
    warning.hidden = true;
  }

  async function ask() {
    const request = new AbortController();
    setTimeout(() => request.abort(), ANSWER_MS);
    const response = await fetch(location.pathname, { signal: request.signal, headers: { "HX-Request": "true", "X-Seen": seen } });
    const html = await response.text();
    // A carrier's "buy more data" page is a 200 too, but has no such header.
    if (live || !response.headers.has("X-Seen")) return live;
    seen = response.headers.get("X-Seen");
    if (html) onFrame(html);
    return true;
  }

  async function poll() {
    if (!live) warning.hidden = (await ask().catch(() => false)) || live;
    setTimeout(poll, jittered(POLL_MS));
  }

  // A phone that locks itself drops its socket, and its player would be left out of the round.
  const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();

  connect(night.socket, { onFrame, onState, quietMs: 5000, firstQuery: `?seen=${seen}` });
  setTimeout(poll, POLL_MS);
  document.documentElement.classList.add("scripted");
}
