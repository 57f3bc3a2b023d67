// Taps and keyboard focus in the hand. Both follow a control when an update moves or replaces it.

import { options, tell } from "./sheets.js";
import { words } from "./words.js";

const $ = (selector) => document.querySelector(selector);
const CONTROLS = "button, a, summary, input, [tabindex]";
const KEYS = { m: "#market", l: "#last-card", c: "#catch" };
const SLIP_PX = 12;
/** How long after the cards shift a tap may still be aimed at their old positions. */
export const SHIFT_MS = 600;

let places = [], shift = null, press = null, focus = null;

const cards = () => [...document.querySelectorAll("#hand button")];

/** A key that a control shares with the element that replaces it. */
function keyOf(control) {
  const { id, dataset, value, textContent } = control;
  return [id, dataset.card, value, control.getAttribute("formaction"), id || dataset.card ? "" : textContent].join();
}

function replacementFor(control, within = document) {
  const alike = [...within.querySelectorAll(CONTROLS)].filter((one) => keyOf(one) === keyOf(control));
  return alike.find((one) => !one.disabled && one.offsetWidth);
}

export function remember() {
  places = cards().map((button) => ({ card: button.dataset.card, box: button.getBoundingClientRect() }));
  const control = document.activeElement;
  focus = control?.closest("#table") && { control, index: cards().indexOf(control) };
}

/** Each card in the hand, with the box it was in before this frame, if it was there. */
export function compare(ownMove) {
  const left = [...places];
  const held = cards().map((button) => {
    const index = left.findIndex(({ card }) => card === button.dataset.card);
    return { button, was: index < 0 ? null : left.splice(index, 1)[0].box };
  });
  if (held.length !== places.length || held.some(({ was }) => !was)) shift = { at: performance.now(), places, mine: ownMove };
  return held;
}

export function restoreFocus() {
  if (!focus) return;
  const { control, index } = focus;
  const held = cards(), result = $("#result:not([hidden])");
  const nearest = held[Math.min(Math.max(index, 0), held.length - 1)];
  const isSameCard = index >= 0 && nearest?.dataset.card === control.dataset.card;
  let target = control.offsetWidth ? control : isSameCard ? nearest : replacementFor(control);
  if (!target || (result && target.closest("#hand, .foot"))) target = result ?? nearest ?? $("#layout button");
  if (target !== control) target?.focus({ preventScroll: true });
}

/** Focus a card of a newly dealt hand. The focus ring shows once a key is pressed. */
export function takeFocus() {
  if ($("#result:not([hidden])") || [...document.querySelectorAll(".sheet")].some((sheet) => sheet.offsetWidth)) return;
  ($("#hand button:not([aria-disabled])") ?? cards()[0])?.focus({ preventScroll: true });
}

function aimedAtAnother(button, { clientX: x, clientY: y, detail }) {
  if (!shift || press?.at < shift.at || press?.at > shift.at + SHIFT_MS) return false;
  // After your own move you expect the hand to close up, unless this is a double tap.
  if (shift.mine && detail < 2) return false;
  const meant = shift.places.find(({ box }) => x >= box.left && x < box.right && y >= box.top && y < box.bottom);
  // The second tap must not play another copy of the card that the first has played.
  return meant && (shift.mine || meant.card !== button.dataset.card);
}

/** Whether "tap twice to play" makes this tap only choose the button. */
function onlyChooses(button) {
  const chosen = $(".chosen");
  chosen?.classList.remove("chosen");
  if (!options.twice || chosen === button || !button?.matches("#hand [name=move], #market")) return false;
  button.classList.add("chosen");
  button.dataset.again = words.again;
  return true;
}

addEventListener("pointerdown", (event) => {
  press = { control: event.target.closest(CONTROLS), at: performance.now(), x: event.clientX, y: event.clientY };
});

// A browser drops a tap whose button was swapped while the finger was down, or gives it to
// whatever is there now. Hand it to the button's replacement instead.
addEventListener("pointerup", (event) => {
  if (!press?.control || press.control.isConnected) return;
  if (Math.hypot(event.clientX - press.x, event.clientY - press.y) > SLIP_PX) return;
  const target = replacementFor(press.control);
  // A card pressed while it could not be played is not played by letting go of it.
  const wasPlayable = !press.control.hasAttribute("aria-disabled");
  if (wasPlayable && target?.matches(":not([data-unsettled])") && !onlyChooses(target)) target.click();
  press.handled = true;
});

addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const tapped = event.detail > 0;
  if (tapped && press?.handled) return event.preventDefault();
  if (button?.matches("#hand [aria-disabled]")) {
    onlyChooses(null);
    if ($("#hand.mine")) tell($("#prompt").textContent);
  } else if (!tapped) {
    return;
  } else if (event.target.closest(".market")) {
    const market = $("#market:enabled:not([data-unsettled])");
    if (market && !onlyChooses(market)) market.click();
  } else if (button?.matches("#hand *") && aimedAtAnother(button, event)) {
    event.preventDefault();
    if (!shift.mine) tell(words.moved);
  } else if (onlyChooses(button)) {
    event.preventDefault();
  }
}, true);

document.documentElement.classList.add("no-keys");
addEventListener("keydown", (event) => {
  document.documentElement.classList.remove("no-keys");
  // An Enter still held from Play again would play the card that has just been given the focus.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const row = event.target.closest("#hand, #shapes, .foot");
  if (!row) return;
  const buttons = row.id ? [...row.children] : cards();
  const here = buttons.indexOf(event.target);
  const there = { ArrowLeft: Math.max(here, 0) - 1, ArrowRight: here + 1, Home: 0, End: -1 }[event.key];
  if (there !== undefined) {
    event.preventDefault();
    buttons[(there + buttons.length) % buttons.length]?.focus();
  } else if (row.id !== "shapes" && !event.repeat && KEYS[event.key.toLowerCase()]) {
    $(KEYS[event.key.toLowerCase()])?.click();
  }
});
