// Keeps an open board true. It asks only while it is being looked at, since asking costs data.

const EVERY_MS = 10000;

async function look() {
  if (document.hidden) return;
  const board = document.getElementById("standings");
  const response = await fetch(`?shown=${board.dataset.shown}`, { headers: { "HX-Request": "true" }, cache: "no-store" });
  if (response.status !== 200) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("standings");
  if (fresh) board.replaceWith(fresh);
}

const lookQuietly = () => look().catch(() => {});
setInterval(lookQuietly, EVERY_MS);
document.addEventListener("visibilitychange", lookQuietly);
addEventListener("pageshow", ({ persisted }) => persisted && lookQuietly());
