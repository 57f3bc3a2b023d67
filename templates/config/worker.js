// Keeps the offline page and its files, and serves the download for playing without data, which
// static/js/offline/download.js keeps in caches named "play-…". No table is ever stored.

const VERSION = "{{ version }}";
const KEPT = {{ kept|safe }};
const PLAY = "/offline/play/";
const NO_SIGNAL_MS = 8000;

addEventListener("install", (event) => {
  event.waitUntil(caches.open(VERSION).then((cache) => cache.addAll(KEPT)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  await registration.navigationPreload?.enable();
  for (const name of await caches.keys()) if (name !== VERSION && !name.startsWith("play-")) await caches.delete(name);
  await clients.claim();
}

addEventListener("fetch", (event) => {
  const { request } = event, path = request.url.slice(origin.length);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(event, path));
  else if (/^\/(static\/|brand\/|offline\/\w+\/.)/.test(path)) event.respondWith(file(request));
});

addEventListener("push", (event) => {
  const { title, ...options } = event.data.json();
  event.waitUntil(registration.showNotification(title, { ...options, renotify: true }));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(origin + event.notification.data));
});

// A page that was left open is loaded again, since it may not show what the alert told.
async function openPage(url) {
  const open = (await clients.matchAll()).find((one) => one.url === url);
  await (open ? (await open.focus()).navigate(url) : clients.openWindow(url));
}

// From the newest download that is whole. Its chooser is the last thing to be stored.
async function downloaded(path) {
  for (const cacheName of (await caches.keys()).reverse()) {
    if (await caches.match(PLAY, { cacheName })) return caches.match(path, { cacheName });
  }
}

async function page({ preloadResponse, request }, path) {
  const stored = path.startsWith(PLAY) && (await downloaded(path));
  if (stored) return stored;
  const play = path === "/" && (await downloaded(PLAY)) && Response.redirect(PLAY);
  try {
    // A weak signal may never fail. Only the icon gives up on it, so that a link to the lounge can wait.
    const late = new Promise((_, fail) => play && !request.referrer && setTimeout(fail, NO_SIGNAL_MS));
    const response = await Promise.race([late, (async () => (await preloadResponse) ?? fetch(request))()]);
    if (path === "/" && response.ok) followLanguage(response).catch(() => {});
    return response;
  } catch {
    return play || (await downloaded(KEPT[0])) || (await kept(KEPT[0])) || Response.error();
  }
}

const kept = (request) => caches.match(request, { ignoreVary: true });

// After a switch of language, the offline page is fetched again.
async function followLanguage(lounge) {
  const cache = await caches.open(VERSION), language = (page) => page?.headers.get("Content-Language");
  if (language(lounge) !== language(await cache.match(KEPT[0], { ignoreVary: true }))) {
    const page = await fetch(KEPT[0]);
    if (page.ok) await cache.put(KEPT[0], page);
  }
}

async function file(request) {
  // {% if debug %}
  // Names have no hash while debugging, so what is kept may be stale.
  if (navigator.onLine) return fetch(request).catch(() => kept(request));
  // {% endif %}
  return (await kept(request)) ?? fetch(request);
}
