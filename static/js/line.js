// The line between the table's page and the server. It tells the rest of the page, by events on
// the form, about `table:before-frame` and `table:frame` (detail: the ids of the regions swapped).

import { connect, swap } from "./socket.js";

export function openLine(form) {
  const banner = document.getElementById("connection");

  function show(html) {
    const detail = [...html.matchAll(/id="([\w-]+)" hx-swap-oob/g)].map((found) => found[1]);
    form.dispatchEvent(new CustomEvent("table:before-frame", { detail }));
    swap(html);
    form.dispatchEvent(new CustomEvent("table:frame", { detail }));
  }

  function onState(live) {
    banner.hidden = live;
    banner.textContent = live ? "" : "Reconnecting…";
    form.toggleAttribute("data-live", live);
  }

  async function post(url, fields) {
    const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: form.csrfmiddlewaretoken.value });
    const response = await fetch(url, { method: "POST", body, headers: { "HX-Request": "true" } });
    if (response.status === 200) show(await response.text());
  }

  const socket = connect(form.dataset.socket, { onFrame: show, onState });
  return {
    post,
    move(move) {
      const message = { move, step: form.step.value };
      if (!socket.send(message)) post(form.action, message);
    },
  };
}
