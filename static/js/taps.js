// A button that has just taken another's place takes no tap, since the finger was on its way to the other.

const CONTROLS = "button, a, summary";
// A call is a race, and a replay is stepped through with quick taps. Neither can cost a turn.
const HARMLESS = "#last-card, #catch, nav#actions *";
const NOTICE_MS = 600;
const SAME_SPOT_PX = 12;

// Until when each meaning takes no tap. It outlasts its element, which the next update may replace.
const unsettled = new Map();
let before = null, timer, press = {};

/** What a tap on it does. One that has been `sent` is for a turn that is over once it is answered. */
function meaning(control) {
  const parts = ["href", "formaction", "value"].map((name) => control.getAttribute(name));
  return [control.dataset.card ?? [parts, control.textContent], control.matches(".sent")].join();
}

function describe(control) {
  const { card } = control.dataset;
  return { control, card, means: meaning(control), sent: control.matches(".sent"), box: control.getBoundingClientRect() };
}

function inSight() {
  const drawn = (control) => control.checkVisibility?.({ checkVisibilityCSS: true }) ?? true;
  const shown = [...document.querySelectorAll(CONTROLS)].filter(drawn).map(describe);
  return shown.filter(({ box }) => box.width && box.bottom > 0 && box.top < innerHeight);
}

const holds = (box, x, y) => x >= box.left && x < box.right && y >= box.top && y < box.bottom;
const overlap = (one, other) => one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
// Among the cards of a hand, table/hand.js judges by the exact spot.
const isMistakable = (old, now) => !(old.card && now.card) && !now.control.matches(HARMLESS);

function compare() {
  for (const now of inSight()) {
    const { x, y, width, height } = now.box;
    if (before.some((old) => old.means === now.means && holds(old.box, x + width / 2, y + height / 2))) continue;
    const replaced = before.find((old) => overlap(old.box, now.box) && isMistakable(old, now));
    if (replaced) unsettled.set(now.means, { until: performance.now() + NOTICE_MS, answered: replaced.sent });
  }
  before = null;
  mark();
}

function mark() {
  clearTimeout(timer);
  for (const [means, { until }] of unsettled) if (until <= performance.now()) unsettled.delete(means);
  for (const control of document.querySelectorAll(unsettled.size ? CONTROLS : "[data-unsettled]")) {
    control.toggleAttribute("data-unsettled", unsettled.has(meaning(control)));
  }
  // The first to run out is not always the first in the map.
  if (unsettled.size) timer = setTimeout(mark, Math.min(...[...unsettled.values()].map(({ until }) => until)) - performance.now());
}

function noteSwap() {
  if (before) return;
  before = inSight();
  queueMicrotask(compare);
}

// An unsettled control lets the pointer through, so it is found by its place.
function unsettledAt({ clientX, clientY, target }) {
  if (target.closest(HARMLESS)) return null;
  const marked = [...document.querySelectorAll("[data-unsettled]")];
  return marked.find((control) => holds(control.getBoundingClientRect(), clientX, clientY));
}

function notePress(event) {
  const { clientX: x, clientY: y, target } = event, last = press, at = performance.now();
  const control = target.closest(CONTROLS), on = control && describe(control);
  // The first of two taps may open a sheet, or close one, under the second.
  const isSecond = at - last.at < NOTICE_MS && Math.hypot(x - last.x, y - last.y) < SAME_SPOT_PX;
  const strays = isSecond && on && last.on && on.means !== last.on.means && isMistakable(last.on, on);
  const early = unsettledAt(event);
  press = { at, x, y, on: strays ? null : on, dropped: strays || early };
  if (early && !unsettled.get(meaning(early))?.answered) {
    const words = { id: "notice", textContent: document.querySelector("[data-changed]")?.dataset.changed };
    document.getElementById("notice")?.replaceWith(Object.assign(document.createElement("p"), words));
  }
}

function judgeClick(event) {
  // A key, or a script, clicks with no `detail`.
  if (!event.detail || !(press.dropped || unsettledAt(event))) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function guardTaps() {
  addEventListener("htmx:beforeSwap", noteSwap);
  addEventListener("htmx:oobBeforeSwap", noteSwap);
  addEventListener("pointerdown", notePress, true);
  addEventListener("click", judgeClick, true);
}
