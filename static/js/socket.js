// A socket that keeps itself open.

const QUIET_MS = 2000;
const ANSWER_MS = 3000;
const SLOWEST_ANSWER_MS = 12000;
// A restarted server may keep an attempt waiting. Giving up sooner would only add to its work.
const ATTEMPT_MS = 20000;
// The longest pause before an attempt, by how many have failed in a row.
const PAUSES_MS = [1000, 2000, 4000, 6000];
const BLOCKED_PAUSES_MS = [2000, 4000, 8000, 30000];
// A connection that has worked for this long is taken to be sound.
export const SETTLED_MS = 5000;
const LOOK_AGAIN = 4001;
const TOO_MANY_TABS = 4030;

// The first attempt is on its way.
const OPENING = "opening";
// No attempt has ever worked, so this network or browser may have no sockets.
const BLOCKED = "blocked";
export const LIVE = "live";
// The socket does not answer. It is kept while another is tried: the connection may only be slow.
const SILENT = "silent";
// The socket was closed, perhaps with everyone else's.
export const CLOSED = "closed";
// Closed for too many tabs. Coming back unasked would only turn out another of them.
const RESTING = "resting";

const now = () => performance.now();

// Between half of `ms` and all of it, so that a crowd that left together comes back spread out.
export function jittered(ms) {
  return (ms * (1 + Math.random())) / 2;
}

export function whenBack(act) {
  addEventListener("online", act);
  addEventListener("pageshow", ({ persisted }) => persisted && act());
  document.addEventListener("visibilitychange", () => document.hidden || act());
}

// onState(state, resumed) is called on each change. `resumed` means that a silent socket spoke
// again, so nothing sent into it was lost.
export function connect(path, { version, seen, onFrame, onState, lookAgain, quietMs = QUIET_MS }) {
  let state = OPENING, failures = 0;
  // The socket in use, the one being tried, and the timer that starts or ends an attempt.
  let socket, attempt, timer;
  const pulse = heartbeat(quietMs, () => send({}), doubt);
  const hasWorked = () => state !== OPENING && state !== BLOCKED;

  function become(next, resumed = false) {
    if (state !== next) onState((state = next), resumed);
  }

  function open(query = hasWorked() ? "&dropped" : "") {
    stopTrying();
    if (state === RESTING) become(CLOSED);
    const began = now();
    try {
      attempt = new WebSocket(`${location.origin.replace("http", "ws")}${path}?v=${version}${query}`);
    } catch {
      // Some browsers refuse by throwing.
      timer = setTimeout(fail);
      return;
    }
    timer = setTimeout(fail, ATTEMPT_MS);
    attempt.onmessage = ({ data }) => adopt(data, now() - began);
    attempt.onclose = ({ code }) => closed(code, 0);
  }

  function adopt(firstFrame, tookMs) {
    const since = now();
    discard(socket);
    [socket, attempt] = [attempt, null];
    stopTrying();
    socket.onmessage = ({ data }) => hear(data);
    socket.onclose = ({ code }) => {
      socket = null;
      pulse.stop();
      // A silent socket's successor is being tried already.
      if (state === LIVE || code === LOOK_AGAIN || code === TOO_MANY_TABS) closed(code, now() - since);
    };
    pulse.start(tookMs);
    try {
      if (firstFrame.trim()) onFrame(firstFrame);
    } finally {
      become(LIVE);
    }
  }

  function hear(data) {
    if (data.trim()) {
      pulse.heard();
      onFrame(data);
    } else if (pulse.answered()) {
      stopTrying();
      become(LIVE, true);
    }
  }

  function closed(code, wellFor) {
    if (code === LOOK_AGAIN) lookAgain(wellFor);
    if (wellFor > SETTLED_MS) failures = 0;
    if (code !== TOO_MANY_TABS) return fail();
    stopTrying();
    become(RESTING);
  }

  function fail() {
    stopTrying();
    const pauses = hasWorked() ? PAUSES_MS : BLOCKED_PAUSES_MS;
    timer = setTimeout(() => open(), jittered(pauses[Math.min(failures++, pauses.length - 1)]));
    if (state === OPENING) become(BLOCKED);
    if (state === LIVE) become(CLOSED);
  }

  function doubt() {
    if (state !== LIVE) return;
    pulse.ping();
    failures = 0;
    open();
    become(SILENT);
  }

  function stopTrying() {
    clearTimeout(timer);
    discard(attempt);
    attempt = null;
  }

  function send(message) {
    const ready = state === LIVE && socket.readyState === WebSocket.OPEN;
    if (ready) socket.send(JSON.stringify(message));
    return ready;
  }

  whenBack(() => (state === LIVE ? pulse.ping() : open()));
  addEventListener("pointerdown", () => state === RESTING && open());
  addEventListener("offline", doubt);
  document.addEventListener("resume", doubt);
  open(`&seen=${seen}`);
  return {
    send,
    // Cut a pause short. An attempt on its way is left to keep its place in the server's queue.
    hurry() {
      if (state !== LIVE && state !== RESTING && !attempt) open();
    },
    // Start again without `seen`, if the attempt on its way carries it.
    forgetSeen() {
      if (state === OPENING) open();
    },
  };
}

// Pings after `quietMs` with no frame, and calls `onSilence` if the answer is late for this connection.
function heartbeat(quietMs, sendPing, onSilence) {
  let patience, askedAt, timer;

  function wait(then, ms) {
    clearTimeout(timer);
    timer = setTimeout(then, ms);
  }

  function start(expectedMs) {
    patience = Math.min(Math.max(expectedMs, ANSWER_MS), SLOWEST_ANSWER_MS);
    askedAt = null;
    wait(ping, quietMs);
  }

  function ping() {
    if (askedAt !== null) return;
    askedAt = now();
    sendPing();
    wait(onSilence, patience);
  }

  return {
    start,
    ping,
    stop: () => clearTimeout(timer),
    heard() {
      // On a slow connection the pings go on regardless, to notice when it is quick again.
      if (askedAt === null && patience === ANSWER_MS) wait(ping, quietMs);
    },
    // Gives whether a ping was waiting for this.
    answered() {
      if (askedAt === null) return false;
      start(2 * (now() - askedAt));
      return true;
    },
  };
}

function discard(socket) {
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
}
