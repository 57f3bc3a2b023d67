// What every page has. Plain HTTP on a Wi-Fi has no service worker or clipboard, and does without.

const RETRY_MS = 3000;

// A private window may refuse, and loses only the offline page.
addEventListener("load", () => navigator.serviceWorker?.register("/sw.js", { updateViaCache: "all" }).catch(() => {}));

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const link = button.closest(".share").querySelector("[data-link]");
  getSelection().selectAllChildren(link);
  const copied = document.execCommand("copy") || (await navigator.clipboard?.writeText(link.textContent).then(() => true, () => false));
  button.textContent = copied ? "Copied" : "Hold the link to copy";
  setTimeout(() => (button.textContent = "Copy link"), 3000);
});

// The worker shows the offline page in place of another, at that page's address.
if (document.querySelector("[data-offline-page]") && location.pathname !== "/offline/") {
  const look = () => fetch("/offline/", { method: "HEAD", cache: "no-store" }).then(({ ok }) => ok && location.reload(), () => {});
  addEventListener("online", look);
  setInterval(() => document.hidden || look(), RETRY_MS);
}
