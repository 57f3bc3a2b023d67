// What opens over the table: the recent moves, the options kept in this browser, notices and talk.

import { close, open } from "../sheet.js";
import { words } from "./words.js";

const $ = (selector) => document.querySelector(selector);
const root = document.documentElement;
const switches = [...document.querySelectorAll("[data-option]")];
const STORE = "whot-table";

export const options = Object.fromEntries(switches.map((box) => [box.dataset.option, box.defaultChecked]));
try {
  Object.assign(options, JSON.parse(localStorage.getItem(STORE)));
} catch {
  // Storage is blocked or corrupt, so use the defaults.
}

export function keep(changes) {
  Object.assign(options, changes);
  reflect();
  try {
    localStorage.setItem(STORE, JSON.stringify(options));
  } catch {
    // Storage is blocked, so the choice lasts only until the page is closed.
  }
}

function reflect() {
  for (const box of switches) box.checked = options[box.dataset.option];
  root.classList.toggle("hushed", !!options.hush);
}

for (const box of switches) box.addEventListener("change", () => keep({ [box.dataset.option]: box.checked }));
reflect();

/** A link with `data-sheet` opens that sheet, and fills it with what `read` gives for its address. */
export function fetchWith(read) {
  addEventListener("click", async (event) => {
    // A stray tap on a name must not take a player away from their cards.
    const seat = event.target.closest(".playing:not(.watcher) .others .seat");
    const link = seat ? $("[data-sheet=players]") : event.target.closest("a[data-sheet]");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const sheet = $(`#${link.dataset.sheet}-sheet`), list = sheet.querySelector(".fetched");
    if (sheet.offsetWidth) return close(sheet);
    close(link.closest(".sheet"));
    open(sheet, link);
    list.textContent = words.fetching;
    list.innerHTML = (await read(link.href)) ?? words.unfetched;
  });
}

export function noteMove() {
  if (!$("#moves-sheet").offsetWidth) return;
  $("#moves .none")?.remove();
  $("#moves")?.prepend(Object.assign(document.createElement("li"), { textContent: $("#latest").textContent }));
}

/** Copy a house player's remark into the speech bubble. False if there is none. */
export function voiceRemark() {
  const remark = $("#remark[data-by]");
  if (remark) $("#talk").replaceWith(Object.assign(remark.cloneNode(true), { id: "talk", hidden: false }));
  return !!remark;
}

export function tell(textContent) {
  $("#notice").replaceWith(Object.assign(document.createElement("p"), { id: "notice", textContent }));
}

const box = (element) => element.getBoundingClientRect();

/** What talk may not cover. The space above the call card is kept for "I need" and "Pick 2". */
function keptClear() {
  const parts = [...document.querySelectorAll("#layout :is(button, summary, .button, .centre)")];
  return parts.filter((part) => getComputedStyle(part).visibility !== "hidden").map((part) => {
    const { left, right, top, bottom, height } = box(part);
    return { left, right, bottom, top: part.matches(".centre") ? top - height / 3 : top };
  });
}

/** Put talk at its speaker's seat, or else over the latest move, wherever it covers nothing. False if muted. */
export function placeBubble() {
  if (options.hush) return false;
  const bubble = $("#talk"), seat = $(`[data-seat="${bubble.dataset.by}"]`);
  const name = seat?.querySelector(".name")?.textContent.trim();
  // Somebody waiting for the next game has a seat number that a house player is still using.
  const theirs = seat && (!name || bubble.firstElementChild.textContent.startsWith(name));
  const face = theirs && getComputedStyle(seat).visibility !== "hidden" && box(seat.querySelector(".avatar"));
  const latest = $("#result[hidden] ~ .lines #latest") && box($("#latest"));
  const clear = keptClear();

  function fits(className, { x, width: across }, topFor) {
    bubble.className = className;
    const { offsetWidth: width, offsetHeight: height } = bubble, middle = x + across / 2;
    const left = Math.max(4, Math.min(middle - width / 2, innerWidth - width - 4)), top = topFor(height);
    bubble.parentNode.style.cssText = `--x:${left}px;--y:${top}px;--tail:${middle - left}px`;
    const covers = (one) => left < one.right && one.left < left + width && top < one.bottom && one.top < top + height;
    return top >= box($(".bar")).bottom && top + height <= innerHeight && !clear.some(covers);
  }

  const placed =
    (face && (fits("bubble", face, () => face.bottom + 8) || fits("bubble above", face, (height) => face.y - height - 10))) ||
    (latest && fits("aside", latest, (height) => latest.bottom + 2 - height));
  if (!placed) bubble.className = "";
  return true;
}
