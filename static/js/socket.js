// A socket that keeps itself open. Frames are HTML, handed to htmx as out-of-band swaps.

const QUIET_MS = 2000;
const ANSWER_MS = 3000;
const SLOWEST_ANSWER_MS = 12000;
// A hung attempt must soon make way for another, yet a slow line needs a long one now and then.
const ATTEMPT_MS = [5000, 5000, 20000];
const RETRY_MS = 2500;
const UNHURRIED_RETRY_MS = 20000;
const SETTLED_MS = 5000;
const LOOK_AGAIN = 4001;
const TOO_MANY_TABS = 4030;

const now = () => performance.now();

let leftAt = -Infinity;
addEventListener("beforeunload", () => (leftAt = now()));

export function swap(html) {
  htmx.swap(document.body, html, { swapStyle: "none", settleDelay: 0 });
}

// Load the page again, unless that would undo the player's own navigation, or start a loop.
// `wellFor` is how long the connection had been working.
export function lookAgain(wellFor) {
  const wouldLoop = history.state?.lookedAgain && wellFor < SETTLED_MS;
  if (wouldLoop || now() - leftAt < SETTLED_MS) return;
  history.replaceState({ lookedAgain: true }, "");
  location.reload();
}

export function whenBack(act) {
  addEventListener("online", act);
  addEventListener("pageshow", ({ persisted }) => persisted && act());
  document.addEventListener("visibilitychange", () => document.hidden || act());
}

// onState(live, resumed) is called on each change, and when the first attempt fails. `resumed`
// means that the same socket spoke again, so nothing sent into it was lost.
export function connect(path, options = {}) {
  const { onFrame = swap, onState = () => {}, unhurried = () => false, quietMs = QUIET_MS } = options;
  // A socket that goes silent is kept while another is tried: the line may only be slow.
  let socket, attempt, live, askedAt, pingTimer, attemptTimer;
  let patience = ANSWER_MS, failures = 0, dropped = false, evicted = false;
  let { firstQuery = "" } = options;

  function open() {
    stopTrying();
    evicted = false;
    const query = dropped ? "?dropped" : firstQuery;
    firstQuery = "";
    const fresh = (attempt = new WebSocket(`${location.origin.replace("http", "ws")}${path}${query}`));
    const began = now();
    let spokeAt;
    attemptTimer = setTimeout(tryAgain, ATTEMPT_MS[failures % ATTEMPT_MS.length], 0);
    fresh.onmessage = ({ data }) => {
      if (fresh === socket) return hear(data);
      discard(socket);
      [socket, attempt, spokeAt] = [fresh, null, now()];
      expectAnswersIn(spokeAt - began);
      try {
        if (data.trim()) onFrame(data);
      } finally {
        trust(false);
      }
    };
    fresh.onclose = ({ code }) => {
      const wellFor = now() - (spokeAt ?? now());
      if (code === LOOK_AGAIN) lookAgain(wellFor);
      if (fresh === socket) {
        clearTimeout(pingTimer);
        socket = null;
      }
      // Chance spreads out the crowd that a restarted server would otherwise meet all at once.
      const pause = unhurried() ? UNHURRIED_RETRY_MS : RETRY_MS;
      if (fresh === attempt || live) tryAgain(Math.random() * 1000 + (wellFor > RETRY_MS ? 0 : pause));
      // Coming back unasked would only turn out another of this player's tabs.
      if (code === TOO_MANY_TABS) {
        evicted = true;
        stopTrying();
      }
    };
  }

  function hear(data) {
    if (data.trim()) {
      // On a slow line the pings go on regardless, to notice when it is quick again.
      if (!askedAt && patience === ANSWER_MS) pingWhenQuiet();
      onFrame(data);
    } else if (askedAt) {
      expectAnswersIn(2 * (now() - askedAt));
      trust(true);
    }
  }

  function expectAnswersIn(ms) {
    patience = Math.min(Math.max(ms, ANSWER_MS), SLOWEST_ANSWER_MS);
  }

  function trust(resumed) {
    stopTrying();
    failures = askedAt = 0;
    pingWhenQuiet();
    if (!live) onState((live = true), resumed);
  }

  function pingWhenQuiet() {
    clearTimeout(pingTimer);
    pingTimer = setTimeout(ping, quietMs);
  }

  function ping() {
    if (askedAt) return;
    askedAt = now();
    if (socket.readyState === WebSocket.OPEN) socket.send("{}");
    clearTimeout(pingTimer);
    pingTimer = setTimeout(doubt, patience);
  }

  function doubt() {
    if (!live) return;
    ping();
    tryAgain(0);
  }

  function tryAgain(pause) {
    if (attempt) failures += 1;
    stopTrying();
    attemptTimer = setTimeout(open, pause);
    dropped ||= Boolean(live);
    if (live !== false) onState((live = false));
  }

  function stopTrying() {
    clearTimeout(attemptTimer);
    discard(attempt);
    attempt = null;
  }

  whenBack(() => (live ? ping() : open()));
  addEventListener("pointerdown", () => evicted && open());
  addEventListener("offline", doubt);
  document.addEventListener("resume", doubt);
  open();
  return {
    hurry() {
      if (!live && !evicted) open();
    },
    send(message) {
      const ready = Boolean(live) && socket.readyState === WebSocket.OPEN;
      if (ready) socket.send(JSON.stringify(message));
      return ready;
    },
  };
}

function discard(socket) {
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
}
