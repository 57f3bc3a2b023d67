// Animations of cards, banners and confetti. The page is already up to date when they start.

import { SHIFT_MS } from "./hand.js";
import { words } from "./words.js";

const $ = (selector) => document.querySelector(selector);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const SHAPES = ["circle", "triangle", "cross", "square", "star"];
// A card's flight must end before the house's next move, even at the brisk speed.
const FLIGHT_MS = 300, SLIDE_MS = 200, BANNER_MS = 1300, RESULT_DELAY_MS = 1200, PRESSED_MS = 1500;
const MOST_IN_FLIGHT = 6;

let sent = null, dealt = {};

function animate(element, frames, duration, delay = 0, easing = "cubic-bezier(.3,.3,.25,1)") {
  if (!reducedMotion.matches) element.animate(frames, { duration, delay, easing, fill: "backwards" });
}

/** Add an element that screen readers skip, for `lifetime` ms if given. */
function addDecoration(element, parent, lifetime) {
  for (const name of ["data-card", "role", "aria-label"]) element.removeAttribute(name);
  element.setAttribute("aria-hidden", "true");
  parent.append(element);
  if (lifetime) setTimeout(() => element.remove(), lifetime);
  return element;
}

const span = (className, textContent = "") => Object.assign(document.createElement("span"), { className, textContent });
const avatar = (seat) => $(`.seat[data-seat="${seat}"] .avatar`);

/** The transform that would put `element` on top of `other`. */
function transformOnto(other, element) {
  const to = other.getBoundingClientRect(), from = element.getBoundingClientRect();
  const x = to.x + to.width / 2 - from.x - from.width / 2, y = to.y + to.height / 2 - from.y - from.height / 2;
  return `translate(${x}px, ${y}px) scale(${(other.offsetWidth ?? to.width * 0.6) / element.offsetWidth})`;
}

function flyFrom(card, from, delay = 0) {
  animate(card, [{ transform: `${transformOnto(from, card)} rotate(-14deg)`, opacity: 0, offset: 0 }, { opacity: 1, offset: 0.12 }], FLIGHT_MS, delay);
}

/** Place `copy` exactly over `card`, outside the layout. */
function placeOver(card, copy, lifetime) {
  const { x, y } = card.getBoundingClientRect();
  copy.classList.add("flying");
  copy.style.cssText = `left:${x}px;top:${y}px;--card:${card.offsetWidth}px`;
  return addDecoration(copy, $("#layout"), lifetime);
}

function drawFor(seat, delay) {
  if (reducedMotion.matches || delay < -FLIGHT_MS) return;
  const back = placeOver($(".market .card"), span("card back"), delay + FLIGHT_MS + 100);
  back.style.opacity = 0;
  const transform = transformOnto(avatar(seat), back);
  animate(back, [{ opacity: 0, transform: "none" }, { opacity: 1, offset: 0.05 }, { opacity: 1, transform, offset: 0.9 }, { transform }], FLIGHT_MS + 100, delay, "ease-in-out");
}

/** Animate a tap at once, before the server replies. False if this turn has been played already. */
export function send(button) {
  if (button.matches("#last-card, #catch")) {
    button.classList.add("sent");
    setTimeout(() => button.classList.remove("sent"), PRESSED_MS);
    return true;
  }
  if (sent) return false;
  const source = button.closest("#shapes") ? $('#hand [data-card="whot"]') : button;
  const card = source.querySelector(".card");
  sent = { source };
  if (card) {
    sent.copy = placeOver($("#call-card .card"), card.cloneNode(true));
    flyFrom(sent.copy, card);
  }
  source.classList.add("sent");
  return true;
}

/** End a tap's animation, once the move has been accepted, refused or lost. */
export function settle(move) {
  if (!sent || ["last-card", "semi-last-card", "catch"].includes(move?.kind)) return;
  const { source, copy } = sent;
  const landing = copy?.getAnimations()[0];
  source.classList.remove("sent");
  sent = null;
  if (!copy) return;
  if (move?.mine && move.kind === "play") {
    move.flightLeftMs = FLIGHT_MS - (landing?.currentTime ?? FLIGHT_MS);
    setTimeout(() => copy.remove(), move.flightLeftMs);
  } else {
    copy.remove();
  }
}

export function show(move, oldCallCard, held) {
  if (move.kind === "play") land(move, oldCallCard);
  const start = move.kind === "play" ? FLIGHT_MS / 2 : 0;
  for (const [seat, count] of move.taken) {
    if (seat === move.me) addDecoration(span("did plus", `+${count}`), avatar(seat).parentNode, BANNER_MS);
    else for (let index = 0; index < Math.min(count, MOST_IN_FLIGHT); index++) drawFor(seat, start + index * 90);
  }
  rearrange(move, held, start);
  if (move.banner) {
    $(".banner")?.remove();
    const banner = addDecoration(span("banner", move.banner), $(".felt"), BANNER_MS);
    animate(banner, [{ transform: "translateX(-50%) rotate(8deg) scale(.3)", offset: 0 }], 260, 0, "cubic-bezier(.3,1.6,.5,1)");
  }
}

/** Show each opponent's last move beside their seat, so that quick or missed moves can be read. */
export function markSeats() {
  for (const label of document.querySelectorAll(".others .did")) label.remove();
  for (const action of $("#latest")?.dataset.did?.split(",") ?? []) {
    const [seat, text, shape] = action.split(":"), place = $(`.others [data-seat="${seat}"]`);
    if (!place) continue;
    const label = addDecoration(span(shape ? "did" : "did plus", text), place);
    if (shape) label.append(span(`shape ${shape}`));
  }
}

function land({ by, flightLeftMs }, oldCallCard) {
  const card = $("#call-card .card");
  if (reducedMotion.matches || flightLeftMs === 0) return;
  if (oldCallCard && oldCallCard !== card) {
    oldCallCard.getAnimations().forEach((flight) => flight.cancel());
    addDecoration(oldCallCard, $(".pile"), FLIGHT_MS);
  }
  if (flightLeftMs) animate(card, { opacity: [0, 0] }, flightLeftMs);
  else flyFrom(card, avatar(by));
}

function rearrange(move, held, start) {
  const drawn = held.filter(({ was }) => !was).map(({ button }) => button);
  drawn.forEach((button, index) => flyFrom(button.firstChild, $(".market .card"), start + index * 90));
  // Cards that somebody else gave you make the rest wait a moment before they shift.
  const wait = move.mine || !drawn.length ? 0 : SHIFT_MS - SLIDE_MS;
  const slides = held.filter(({ was }) => was).map(({ button, was }) => {
    const { x, y } = button.getBoundingClientRect();
    return [button, was.x - x, was.y - y];
  });
  for (const [button, x, y] of slides) {
    if (Math.hypot(x, y) > 1) animate(button, { transform: [`translate(${x}px, ${y}px)`, "none"] }, SLIDE_MS, wait);
  }
  if (move.mine || drawn.length) $(".gain")?.remove();
  if (drawn.length && !move.mine) {
    const names = drawn.map((button) => button.getAttribute("aria-label")).join(", ");
    addDecoration(span("gain", `${move.banner ?? ""} ${words.got.replace("{cards}", names)}`), $("#layout"));
  }
}

/** Animate the deal, or resume it if the layout was replaced. True the first time. */
export function deal() {
  const latest = $("#latest[data-kind=deal]");
  if (!latest || latest === dealt.latest) return false;
  const step = $("#step").value, first = step !== dealt.step;
  dealt = { latest, step, at: first ? performance.now() : dealt.at };
  const start = dealt.at - performance.now();
  $(".gain")?.remove();
  document.querySelectorAll("#hand .card").forEach((card, index) => flyFrom(card, $(".market .card"), start + index * 70));
  document.querySelectorAll(".others .count").forEach((count, index) => {
    for (const round of [0, 200, 400]) drawFor(count.closest(".seat").dataset.seat, start + round + index * 40);
  });
  return first;
}

/** Let the last card be seen, then show the result. */
export function end(then) {
  const layout = $("#layout");
  layout.classList.add("lingering");
  setTimeout(() => {
    layout.classList.remove("lingering");
    if (!$("#result:not([hidden])")) return;
    const won = !!$("#result.won");
    then(won);
    document.querySelectorAll(".tally").forEach((row, place) => {
      row.querySelectorAll(".card, .sum").forEach((part, index) => {
        animate(part, { transform: ["scale(0)", "none"] }, SLIDE_MS, 200 + place * 90 + index * 50);
      });
    });
    if (won && !reducedMotion.matches) for (let index = 0; index < 30; index++) dropConfetti(layout, index);
  }, RESULT_DELAY_MS);
}

function dropConfetti(layout, index) {
  const fall = 1500 + Math.random() * 1200, delay = index * 25;
  const piece = addDecoration(span(`confetti shape ${SHAPES[index % SHAPES.length]}`), layout, fall + delay);
  piece.style.left = `${Math.random() * 96}%`;
  const transform = `translate(${Math.random() * 120 - 60}px, 110vh) rotate(${Math.random() * 900 - 450}deg)`;
  animate(piece, { transform: ["none", transform] }, fall, delay, "ease-in");
}
