// A live page over plain HTTP: it asks its own address what has changed, while it has no socket.

import { jittered, whenBack } from "./socket.js";

const EVERY_MS = 2000;
const TIMES_SLOWER_HIDDEN = 4;
const ANSWER_MS = 3000;
const FAILING_EVERY_MS = 6000;
// A poll costs a restarted server more than a socket does, so a closed socket gets this long to
// come back first. Each poll that is answered shortens the next wait to a quarter.
const RESTART_MS = 30000;
// Polls overlap, so that one that hangs holds up no other and a slow one is not cut short.
const MOST_AT_ONCE = 5;
const POST_MS = 12000;
const GONE = [403, 404, 410];

export function poller({ version, seen, everyMs = EVERY_MS, whileHidden, onFrame, onState, lookAgain }) {
  const asking = new Set();
  let running = true, dropped = false, holdBackMs = 0, answeredAt, silence;
  // The page itself has just arrived, so HTTP works. The socket gets a head start.
  let working = true, timer = setTimeout(poll, Math.max(ANSWER_MS, everyMs));

  function pollIn(ms) {
    clearTimeout(timer);
    if (running) timer = setTimeout(poll, Math.max(ms, jittered(holdBackMs)));
  }

  function usualPause() {
    if (document.hidden) return TIMES_SLOWER_HIDDEN * everyMs;
    return working ? everyMs : jittered(Math.max(FAILING_EVERY_MS, everyMs));
  }

  function poll() {
    if (!running) return;
    pollIn(usualPause());
    if (document.hidden && !whileHidden) return;
    silence ??= setTimeout(setWorking, ANSWER_MS, false);
    const request = new AbortController();
    if (asking.size >= MOST_AT_ONCE) [...asking][0].abort();
    asking.add(request);
    ask(request.signal).finally(() => asking.delete(request));
  }

  async function ask(signal) {
    const { status, isOurs } = await exchange(`${location.pathname}${dropped ? "?dropped" : ""}`, { signal });
    if (signal.aborted) return;
    if (GONE.includes(status)) lookAgain(performance.now() - (answeredAt ?? Infinity));
    if (isOurs) answeredAt ??= performance.now();
    setWorking(isOurs);
    if (isOurs && holdBackMs > everyMs) {
      holdBackMs /= 4;
      pollIn(usualPause());
    }
  }

  async function exchange(url, options) {
    const had = seen;
    let response, html;
    try {
      response = await fetch(url, { ...options, headers: { "HX-Request": "true", "X-Seen": had, "X-Version": version } });
      html = await response.text();
    } catch {
      return { isOurs: false, taken: false };
    }
    const { status, headers } = response;
    // A carrier's "buy more data" page is a 200 too, but has no such header.
    const isOurs = headers.has("X-Seen");
    const told = !isOurs && Boolean(options.body) && html.includes("hx-swap-oob");
    if (headers.has("HX-Redirect")) {
      stop();
      location.assign(headers.get("HX-Redirect"));
    } else if (isOurs && running && had === seen) {
      seen = headers.get("X-Seen");
      if (html) onFrame(html);
    } else if (told) {
      onFrame(html);
    }
    const taken = status === 200 ? isOurs || told : status < 400;
    return { status, isOurs, told, taken };
  }

  function setWorking(isWorking) {
    clearTimeout(silence);
    silence = null;
    dropped = !isWorking;
    if (working !== isWorking) onState((working = isWorking));
  }

  function stop() {
    running = working = dropped = false;
    clearTimeout(timer);
    clearTimeout(silence);
    silence = null;
    for (const request of asking) request.abort();
  }

  function hurry() {
    holdBackMs = 0;
    poll();
  }

  whenBack(hurry);
  return {
    get working() {
      return working;
    },
    start({ afterDrop, afterClose }) {
      running = true;
      dropped ||= afterDrop;
      holdBackMs = afterClose ? RESTART_MS : 0;
      pollIn(afterDrop ? everyMs : 0);
    },
    hurry,
    stop,
    forget() {
      seen = "";
    },
    // Earns the extra time, and with it a countdown that has not sat in a stalled connection.
    reportDrop() {
      exchange(`${location.pathname}?dropped`, { method: "HEAD" });
    },
    // Gives whether the post was `taken`, and whether the player was `told` anything. It may
    // redirect to the table, which only a page with no socket needs.
    post(url, body) {
      const request = new AbortController();
      setTimeout(() => request.abort(), POST_MS);
      const redirect = running ? "follow" : "manual";
      return exchange(url, { method: "POST", body, redirect, signal: request.signal });
    },
  };
}
