// What opens over the table: the sheets, the options kept in this browser, notices and talk.

const $ = (selector) => document.querySelector(selector);
const root = document.documentElement;
const switches = [...document.querySelectorAll("[data-option]")];
const STORE = "whot-table";

export const options = Object.fromEntries(switches.map((box) => [box.dataset.option, box.defaultChecked]));
try {
  Object.assign(options, JSON.parse(localStorage.getItem(STORE)));
} catch {
  // Storage is blocked or garbled, so the defaults stand.
}

export function keep(changes) {
  Object.assign(options, changes);
  reflect();
  try {
    localStorage.setItem(STORE, JSON.stringify(options));
  } catch {
    // The choice lasts as long as this page does.
  }
}

function reflect() {
  for (const box of switches) box.checked = options[box.dataset.option];
  root.classList.toggle("hushed", !!options.hush);
}

for (const box of switches) box.addEventListener("change", () => keep({ [box.dataset.option]: box.checked }));
root.classList.add("scripted");
reflect();

let opener = null;

function open(sheet, from) {
  close($(".sheet.open"));
  opener = from;
  if (sheet.showPopover) sheet.showPopover();
  else sheet.classList.add("open");
  sheet.querySelector("button").focus();
}

export function close(sheet) {
  if (!sheet) return;
  if (sheet.classList.contains("open")) {
    sheet.classList.remove("open");
    opener.focus();
  } else if (sheet.offsetWidth) {
    sheet.hidePopover?.();
  }
}

// A tap beside a sheet only closes it, and does not play the card that it landed on.
let dismissing = null;
addEventListener("pointerdown", ({ target }) => {
  const sheet = [...document.querySelectorAll(".sheet")].find((one) => one.offsetWidth);
  dismissing = sheet?.contains(target) ? null : sheet;
}, true);
addEventListener("click", (event) => {
  if (!dismissing || !event.detail) return;
  close(dismissing);
  dismissing = null;
  if (event.target.closest("#last-card, #catch, .bar")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}, true);

// Opening by script puts the focus in the sheet, and works in browsers that have no popovers.
addEventListener("click", (event) => {
  if (event.defaultPrevented) return;
  const button = event.target.closest("[popovertarget], a.moves");
  if (!button) return;
  event.preventDefault();
  const sheet = document.getElementById(button.getAttribute("popovertarget") ?? "moves-sheet");
  if (sheet.offsetWidth) return close(sheet);
  open(sheet, button);
  if (button.href) loadMoves(button.href);
});
addEventListener("keydown", ({ key }) => key === "Escape" && close($(".sheet.open")));

async function loadMoves(url) {
  const response = await fetch(url, { headers: { "HX-Request": "true" } }).catch(() => null);
  if (response?.ok) $("#moves").outerHTML = await response.text();
  else $("#moves").replaceChildren(item("The moves could not be fetched. Try again in a moment."));
}

const item = (textContent) => Object.assign(document.createElement("li"), { textContent });

export function noteMove() {
  if (!$("#moves-sheet").offsetWidth) return;
  $("#moves .none")?.remove();
  $("#moves").prepend(item($("#latest").textContent));
}

export function tell(textContent) {
  $("#notice").replaceWith(Object.assign(document.createElement("p"), { id: "notice", textContent }));
}

/** Hang what was said on its speaker, if they are in sight. False if talk is muted. */
export function placeBubble() {
  if (options.hush) return false;
  const bubble = $("#talk"), seat = $(`[data-seat="${bubble.dataset.by}"]`);
  const name = seat?.querySelector(".name")?.textContent;
  // Somebody waiting for the next game has a seat number that a house player is still using.
  const theirs = seat && (!name || name === bubble.firstChild.textContent);
  if (!theirs || getComputedStyle(seat).visibility === "hidden") return true;
  const face = seat.querySelector(".avatar").getBoundingClientRect();
  const middle = face.x + face.width / 2, above = face.y > innerHeight * 0.7;
  bubble.className = above ? "bubble above" : "bubble";
  const { offsetWidth: width, offsetHeight: height } = bubble;
  const left = Math.max(4, Math.min(middle - width / 2, innerWidth - width - 4));
  bubble.parentNode.style.cssText = `--x:${left}px;--y:${above ? face.y - height - 10 : face.bottom + 8}px;--tail:${middle - left}px`;
  return true;
}

// What unfolds at the foot of a sheet, such as the question before leaving, is brought into view.
addEventListener("toggle", ({ target }) => target.matches(".sheet details[open]") && target.scrollIntoView({ block: "nearest" }), true);
