// The table's taps, sent by socket or by post, and kept until the table has answered them.
// It tells the rest of the page, by events on the form, about `table:before-frame` and
// `table:frame` (detail: the ids of the regions swapped). A tap that fails ends in a `notice` frame.

import { keepLive, swap } from "./live.js";
import { words } from "./table/words.js";

const REPOST_MS = 2000;

// Offered only in a game with one person, on a phone that has saved the offline game.
function canPlayOffline() {
  try {
    return document.querySelector(".pause") && localStorage["whot-offline"];
  } catch {
    return false;
  }
}

export function openConnection(form) {
  const banner = document.getElementById("connection");
  const step = () => document.getElementById("step");
  const made = () => document.getElementById("hand")?.dataset.made;
  // Moves whose fate is not known yet. `via` is how one is travelling; `late`, that it met a drop.
  let taps = [];
  const { socket, polls, online } = keepLive(form.dataset, form, { show, onChange: changed, onReconnect: recallSent });

  function show(html) {
    const detail = [...html.matchAll(/id="([\w-]+)" hx-swap-oob/g)].map((found) => found[1]);
    form.dispatchEvent(new CustomEvent("table:before-frame", { detail }));
    swap(html);
    const dropped = settleTaps(detail.includes("notice"));
    form.dispatchEvent(new CustomEvent("table:frame", { detail }));
    if (dropped) say(words.dropped);
  }

  function say(text) {
    show(`<p id="notice" hx-swap-oob="true">${text}</p>`);
  }

  function changed() {
    if (online()) sendTaps();
    else taps.forEach((tap) => (tap.late = true));
    const text = taps.length ? `${words.reconnecting} ${words.waiting}` : words.reconnecting;
    banner.textContent = online() ? "" : text;
    document.getElementById("no-data").hidden = online() || !canPlayOffline();
  }

  // Sending twice is safe: the server takes one move for each step.
  function recallSent() {
    for (const tap of taps) if (tap.via === "socket") tap.via = null;
  }

  // Forget the taps that the table has answered or outrun. Gives whether one was lost on the way.
  function settleTaps(refused) {
    const offered = [...form.querySelectorAll("[name=move]:enabled")].map((button) => button.value);
    const outrun = (tap) => tap.step !== step()?.value;
    const over = taps.filter((tap) => outrun(tap) || !offered.includes(tap.move) || (refused && tap.via === "socket"));
    taps = taps.filter((tap) => !over.includes(tap));
    // The count of this player's own moves tells a tap that got through from a turn the clock played.
    const missed = (tap) => outrun(tap) && tap.made === made();
    return over.some((tap) => tap.late && (!tap.sent || missed(tap)));
  }

  function sendTaps() {
    for (const tap of taps) {
      // Posts can overtake each other, and Last card has to come before the card.
      if (tap.via === "post" || !online()) return;
      if (tap.via) continue;
      const message = { move: tap.move, step: tap.step };
      tap.sent = true;
      tap.via = socket.send(message) ? "socket" : "post";
      if (tap.via === "post") return postTap(tap, message);
    }
  }

  async function postTap(tap, message) {
    const { taken, told } = await submit(form.getAttribute("action"), message);
    if (!taken && !told) {
      Object.assign(tap, { via: null, late: true });
      return setTimeout(sendTaps, REPOST_MS);
    }
    taps = taps.filter((other) => other !== tap);
    sendTaps();
  }

  function submit(url, fields) {
    const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: form.csrfmiddlewaretoken.value });
    return polls.post(url, body);
  }

  // Any other button would leave the table for the browser's error page.
  document.addEventListener("submit", (event) => {
    if (event.target !== form || event.defaultPrevented || online()) return;
    event.preventDefault();
    say(words.failed);
  });

  // Gives whether the server took it.
  async function post(url, fields, { quietly } = {}) {
    const { taken = false, told } = online() ? await submit(url, fields) : {};
    if (!taken && !told && !quietly) say(words.failed);
    return taken;
  }

  return {
    post,
    read: (url) => fetch(url, { headers: { "HX-Request": "true" } }).then((answer) => (answer.ok ? answer.text() : null)).catch(() => null),
    again: (url, fields) => socket.send({ again: true, ...fields }) || post(url, fields),
    move(move) {
      if (taps.some((tap) => tap.move === move)) return;
      taps.push({ move, step: step().value, made: made() });
      changed();
      if (!online()) polls.hurry();
    },
  };
}
