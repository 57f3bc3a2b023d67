// Switches between light and dark in place. The cookie is the one that lounge/server/colours.py reads.

const YEAR = 365 * 24 * 60 * 60;
const root = document.documentElement;
const kept = () => document.cookie.match(/(?:^|; )colours=(light|dark)(?:;|$)/)?.[1];

function show(chosen) {
  // Written at every visit, since Safari keeps a script's cookie for only a week.
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS and a new browser.
  document.cookie = `colours=${chosen ?? ""};path=/;samesite=lax;max-age=${chosen ? YEAR : 0}`;
  if (chosen) root.dataset.colours = chosen;
  else delete root.dataset.colours;
  const page = getComputedStyle(root).getPropertyValue("--page").trim();
  for (const meta of document.querySelectorAll("[name=theme-color]")) meta.content = page;
}

export function keepColours() {
  show(kept());
  addEventListener("pageshow", ({ persisted }) => persisted && show(kept()));
  matchMedia("(prefers-color-scheme: light)").addEventListener("change", () => show(root.dataset.colours));
  addEventListener("click", (event) => {
    const button = event.target.closest("[form=colours]");
    if (!button) return;
    event.preventDefault();
    show(button.value || undefined);
    // The button has just been hidden, so the keyboard goes on from its opposite.
    [...document.querySelectorAll(".to-light, .to-dark")].find((one) => one.offsetWidth)?.focus({ preventScroll: !!event.detail });
  });
}
