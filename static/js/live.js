// Keeps a page up to date: by its socket, or by polling while there is none.
// A page that includes live.html needs no other script. The table calls `keepLive` itself.
// No other script imports poll.js or socket.js, so the three are bundled into one request.

import { poller } from "./poll.js";
import { CLOSED, LIVE, SETTLED_MS, connect } from "./socket.js";

const GO_TO = "go-to ";
const RELOAD = '<div id="reload"';
const LEAVING_MS = 10000;
const LEAVING_CHECK_MS = 1000;

// With nothing to show its frames, a page is better left to fallback.js.
if (!window.htmx) throw new Error("htmx did not load");

// A blank page is asked for with the address that it stands for after the #, and takes it on.
const standIn = document.querySelector("[data-blank]");
if (standIn) {
  const address = location.hash.slice(1);
  if (/^(\/\w+)+\/$/.test(address)) history.replaceState(null, "", address);
  else location.replace("/");
  standIn.dataset.socket += location.pathname;
}

// iOS has no beforeunload, so the taps that lead away are noted too.
let leaving;
const noteLeaving = (event) => (leaving = { event, at: performance.now() });
addEventListener("beforeunload", noteLeaving);
addEventListener("submit", noteLeaving);
addEventListener("click", (event) => event.target.closest("a[href]:not([target]):not([download])") && noteLeaving(event));

// Whether the player is on their way to another page, which a reload would cancel.
export function isLeaving() {
  return Boolean(leaving) && !leaving.event.defaultPrevented && performance.now() - leaving.at < LEAVING_MS;
}

// Frames are HTML, handed to htmx as out-of-band swaps.
export function swap(html) {
  htmx.swap(document.body, html, { swapStyle: "none", settleDelay: 0 });
}

// `page` holds the address of the `socket`, the page's `version`, the digests that it has `seen`,
// and its `seconds` between polls. `element` is marked with data-live or data-offline.
// `onReconnect` means that whatever was sent into the last socket may have been lost.
export function keepLive(page, element, { show, goTo = visit, onChange = () => {}, onReconnect = () => {} }) {
  const { version } = page;
  const everyMs = page.seconds && 1000 * page.seconds;
  let { seen } = page;
  let live = false;

  const polls = poller({
    version,
    seen,
    everyMs,
    whileHidden: Boolean(page.socket),
    lookAgain,
    onFrame(frame) {
      // An attempt that is on its way carries the digests of a page that has now changed.
      if (seen) socket?.forgetSeen();
      seen = "";
      receive(frame);
    },
    onState(working) {
      if (working) {
        onReconnect();
        socket?.hurry();
      }
      changed();
    },
  });
  const socket =
    page.socket &&
    connect(page.socket, {
      version,
      seen,
      quietMs: everyMs,
      lookAgain,
      onFrame(frame) {
        polls.forget();
        receive(frame);
      },
      onState(state, resumed) {
        if (state === LIVE) polls.stop();
        else polls.start({ afterDrop: live, afterClose: live && state === CLOSED });
        live = state === LIVE;
        if (live) polls.forget();
        if (resumed) polls.reportDrop();
        else if (live) onReconnect();
        changed();
      },
    });
  const online = () => live || polls.working;

  function receive(frame) {
    if (frame.startsWith(RELOAD)) reload();
    else if (frame.startsWith(GO_TO)) goTo(frame.slice(GO_TO.length));
    else show(frame);
  }

  function changed() {
    document.getElementById("connection")?.toggleAttribute("hidden", online());
    element.toggleAttribute("data-live", live);
    element.toggleAttribute("data-offline", !online());
    onChange();
  }

  return { socket, polls, online };
}

// A page may name a blank page `for` the addresses that it leads to. Once the browser has that,
// going to one of them asks the server for nothing but a socket.
const blank = document.getElementById("blank")?.dataset;
let hasBlank = false;

async function fetchBlank() {
  const response = await fetch(blank.address);
  await response.text();
  hasBlank = response.ok && !response.redirected;
}

export function visit(address) {
  // With no socket, the whole page is quicker than a blank one and a poll.
  const byBlank = hasBlank && address.startsWith(blank.for) && "live" in document.body.dataset;
  location.assign(byBlank ? `${blank.address}#${address}` : address);
}

// A reload would cancel the request that a tap has just begun.
function reload() {
  if (isLeaving()) setTimeout(reload, LEAVING_CHECK_MS);
  else location.reload();
}

// Load the page again, unless that would undo the player's own navigation, or start a loop.
// `wellFor` is how long the connection had been working.
function lookAgain(wellFor) {
  const wouldLoop = history.state?.lookedAgain && wellFor < SETTLED_MS;
  if (wouldLoop || isLeaving()) return;
  history.replaceState({ lookedAgain: true }, "");
  location.reload();
}

// What a page's own script may add. `goTo` replaces the way that the page is led elsewhere.
const additions = { afterFrame() {}, goTo: visit };

export function extend(more) {
  Object.assign(additions, more);
  additions.afterFrame();
}

function show(frame) {
  // A QR code that is being scanned must not fold away because somebody has joined.
  const folds = [...document.querySelectorAll("details[id]")];
  swap(frame);
  for (const { id, open } of folds) document.getElementById(id)?.toggleAttribute("open", open);
  additions.afterFrame();
}

// A phone that locks itself drops its socket.
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

const page = document.getElementById("live")?.dataset;
if (page) {
  keepLive(page, document.body, { show, goTo: (address) => "stays" in page || additions.goTo(address) });
  if (blank) fetchBlank().catch(() => {});
  if ("awake" in page) {
    document.addEventListener("visibilitychange", stayAwake);
    stayAwake();
  }
  document.documentElement.classList.add("scripted");
}
