// What every page has. Plain HTTP on a Wi-Fi has no service worker or clipboard, and does without.

import { keepColours } from "./colours.js";
import { guardTaps } from "./taps.js";

const RETRY_MS = 3000;

keepColours();
guardTaps();

// So that the server can write times in the reader's zone.
// biome-ignore lint/suspicious/noDocumentCookie: plain HTTP and older browsers have no cookieStore.
document.cookie = `tz=${Intl.DateTimeFormat().resolvedOptions().timeZone};path=/;max-age=31536000`;

// Here, not in a <meta>, so that it is downloaded once. This listener runs before htmx's own.
document.addEventListener("DOMContentLoaded", () => Object.assign(window.htmx?.config ?? {}, {
  allowEval: false,
  allowScriptTags: false,
  includeIndicatorStyles: false,
  attributesToSettle: ["class"], // Copying `style` would break the content security policy.
  historyEnabled: false,
  defaultSettleDelay: 0,
  timeout: 20000, // An element asks nothing more while its last request hangs.
}));

// Our own refusals are notices, and have this header. Any other error is a whole page, such as a proxy's.
addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.isError && detail.xhr.getResponseHeader("HX-Reswap")) Object.assign(detail, { shouldSwap: true, isError: false });
});

addEventListener("htmx:confirm", (event) => document.hidden && event.target.matches("[data-if-in-view]") && event.preventDefault());

// Safari before 15.4 does not say which button sent a form.
let pressed;
addEventListener("click", ({ target }) => (pressed = target.closest("button")), true);
addEventListener("submit", (event) => {
  if (!event.submitter && pressed?.form === event.target) Object.defineProperty(event, "submitter", { value: pressed });
}, true);

// A private window may refuse, and loses only the offline page.
addEventListener("load", () => navigator.serviceWorker?.register("/sw.js", { updateViaCache: "all" }).catch(() => {}));

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const link = button.closest(".share").querySelector("[data-link]");
  getSelection().selectAllChildren(link);
  const copied = document.execCommand("copy") || (await navigator.clipboard?.writeText(link.textContent).then(() => true, () => false));
  button.dataset.copy ||= button.textContent;
  button.textContent = copied ? button.dataset.copied : button.dataset.failed;
  setTimeout(() => (button.textContent = button.dataset.copy), 3000);
});

// The worker shows the offline page in place of another, at that page's address.
if (document.querySelector("[data-offline-page]") && location.pathname !== "/offline/") {
  const look = () => fetch("/offline/", { method: "HEAD", cache: "no-store" }).then(({ ok }) => ok && location.reload(), () => {});
  addEventListener("online", look);
  setInterval(() => document.hidden || look(), RETRY_MS);
}
