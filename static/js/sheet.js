// Sheets open and close in place. With no script, their buttons ask for the page again instead.

const $ = (selector) => document.querySelector(selector);
let opener = null;

export function open(sheet, from) {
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
    opener?.focus();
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

addEventListener("click", (event) => {
  const button = event.target.closest("button[form=sheets]");
  if (!button || event.defaultPrevented) return;
  event.preventDefault();
  const sheet = document.getElementById(button.value), around = button.closest(".sheet");
  if (sheet?.offsetWidth) return close(sheet);
  close(around);
  if (sheet) open(sheet, around ? opener : button);
});
addEventListener("keydown", ({ key }) => key === "Escape" && close($(".sheet.open")));

// What unfolds at the foot of a sheet or the result, such as a QR code, is brought into view.
addEventListener("toggle", ({ target }) => target.matches(":is(.sheet, #result) details[open]") && target.scrollIntoView({ block: "nearest" }), true);

// A tap that came before this script asked for the page with a sheet open. A reload should not.
if ($(".sheet.open")) history.replaceState(history.state, "", location.href.replace(/[?&]open=[\w-]*$/, ""));
