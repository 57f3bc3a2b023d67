// Shows a hint, a lesson's guidance or a newcomer's tip, and highlights the suggested move.

import { keep, options } from "./sheets.js";
import { words } from "./words.js";

const $ = (selector) => document.querySelector(selector);

export function update() {
  const advice = $("#advice");
  if (advice?.dataset.step && advice.dataset.step !== $("#step").value) advice.hidden = true;
  const shown = advice && !advice.hidden, move = shown && advice.dataset.move;
  for (const button of document.querySelectorAll(".advised")) button.classList.remove("advised");
  if (move) {
    const meant = [$(`[name=move][value="${move}"]`), move.startsWith("whot") && $("#hand [data-card=whot]")];
    for (const button of meant) if (button) button.classList.add("advised");
  }
  showTip(options.tips && !shown && !$("#come-back, #resume, [data-guided]"));
}

function showTip(allowed) {
  const wanted = allowed && [...$("#tips").content.children].find((tip) => !options.seen?.includes(tip.id) && $(tip.dataset.when));
  if (wanted && wanted.id === $(".tip p")?.id) return;
  $(".tip")?.remove();
  if (!wanted) return;
  const tip = Object.assign(document.createElement("aside"), { className: "tip" });
  const dismiss = Object.assign(document.createElement("button"), { type: "button", textContent: words.dismiss });
  dismiss.addEventListener("click", () => {
    learn();
    $("#hand button")?.focus();
  });
  tip.append(wanted.cloneNode(true), dismiss);
  $(".lines").prepend(tip);
}

/** Mark the current tip as seen if this button dismisses it or acts on it. */
export function learn(button) {
  const shown = $(".tip p");
  if (!shown || (button && !button.matches(shown.dataset.done))) return;
  keep({ seen: [...(options.seen ?? []), shown.id] });
  $(".tip").remove();
}

$("[data-option=tips]").addEventListener("change", () => {
  keep({ seen: [] });
  update();
});
