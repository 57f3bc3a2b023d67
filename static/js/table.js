// The table's page works as a plain form. This connects it to the server, and passes each update to
// the modules in table/.

import { openConnection } from "./connection.js";
import { close } from "./sheet.js";
import * as advice from "./table/advice.js";
import * as hand from "./table/hand.js";
import * as motion from "./table/motion.js";
import * as autoLink from "./table/auto-link.js";
import * as pause from "./table/pause.js";
import * as sheets from "./table/sheets.js";
import * as sound from "./table/sound.js";
import * as turn from "./table/turn.js";

const $ = (selector) => document.querySelector(selector);
const RETRY_MS = 3000;
const form = $("#table");
// The offline game supplies its own connection.
const connection = form.connection ?? openConnection(form);
let before = readPage();

function readPage() {
  return {
    game: $("#layout").dataset.game,
    step: $("#step")?.value,
    ended: !!$("#result:not([hidden])"),
    callCard: $("#call-card .card"),
  };
}

/** The move that #latest describes. `taken` holds [seat, number of cards] pairs. */
function latestMove() {
  const { kind, by, banner, taken = "" } = $("#latest").dataset;
  const me = $(".seat.me")?.dataset.seat;
  const pairs = taken.split(" ").filter(Boolean).map((pair) => pair.split(":"));
  return { kind, by, banner, me, mine: by === me, taken: pairs };
}

form.addEventListener("submit", (event) => {
  const button = event.submitter;
  if (!button) return;
  if (button.name === "move") {
    event.preventDefault();
    close(button.closest(".sheet"));
    if (!motion.send(button)) return;
    sound.tap();
    sheets.tell("");
    advice.learn(button);
    connection.move(button.value);
  } else if ("inPlace" in button.dataset) {
    event.preventDefault();
    if (button.name !== "speed") close(button.closest(".sheet"));
    // `data-in-place` lists the form's fields to send, besides the button's own name and value.
    const names = button.dataset.inPlace.split(" ");
    const fields = [...new FormData(form)].filter(([name]) => names.includes(name));
    if (button.name) fields.push([button.name, button.value]);
    const send = button.formAction.endsWith("/again/") ? connection.again : connection.post;
    send(button.formAction, Object.fromEntries(fields));
  }
});

form.addEventListener("table:before-frame", () => {
  before = readPage();
  hand.remember();
});

form.addEventListener("table:frame", ({ detail: ids }) => {
  const now = readPage();
  const whole = ids.includes("layout");
  const moved = !whole && $("#latest") && (ids.includes("latest") || now.step !== before.step);
  const move = moved ? latestMove() : null;
  const held = hand.compare(move?.mine);

  if (whole || move || now.ended) fetchPanels();
  if (whole || move || ids.includes("notice")) motion.settle(move);
  if (move && move.kind !== "deal") {
    motion.show(move, before.callCard, held);
    sound.play(move);
    sheets.noteMove();
  }
  if (whole || move) motion.markSeats();
  const dealt = now.game !== before.game || (before.ended && !now.ended);
  if (motion.deal() && (move || dealt)) {
    sound.deal();
    if (whole) announce($(".lines"));
  }
  if (now.ended && !before.ended) {
    announce($("#result header"));
    if (move) motion.end(sound.end);
  }
  const remarked = move && ids.includes("remark") && sheets.voiceRemark();
  if ((remarked || ids.includes("talk")) && sheets.placeBubble()) sound.talk();
  if (!$("#shapes button")) close($("#picker"));
  turn.update(whole || ids.includes("step"));
  advice.update();
  autoLink.update();
  hand.restoreFocus();
  if (dealt) hand.takeFocus();
});

/** Load the stylesheet for the result and the waiting room, retrying until it arrives. */
function fetchPanels() {
  const link = $("#panels:not([href])");
  if (!link) return;
  link.onerror = () => {
    link.removeAttribute("href");
    setTimeout(fetchPanels, RETRY_MS);
  };
  link.href = link.dataset.href;
}

/** Have screen readers read an element whose change the aria-live region would miss. */
function announce(element) {
  const lines = [...element.querySelectorAll("h2, p")].map((part) => part.textContent);
  $("#announcer").textContent = lines.join(". ");
}

motion.deal();
motion.markSeats();
turn.update(true);
advice.update();
autoLink.update();
hand.takeFocus();
sheets.fetchWith(connection.read);
pause.whileHidden(connection);
// Keep this last: fallback.js takes over if the class is never added.
document.documentElement.classList.add("scripted");
