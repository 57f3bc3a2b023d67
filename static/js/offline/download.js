// Each version is downloaded into a cache of its own, and the previous one is deleted only after that.
// The service worker serves it. See docs/developers/browsers.md.

import { openWorker, translationOf } from "./engine.js";

const PREFIX = "play-";
const CHOOSER = "/offline/play/";
const SILENT_MS = 30000;
const ATTEMPTS = 2;

export class CannotRun extends Error {}
// The site was upgraded after it had listed its files.
class OutdatedListing extends Error {}

let listingRequest;

// The names of the downloads' caches, the newest first.
async function cacheNames() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX)).reverse();
}

export async function storedVersion() {
  for (const cacheName of await cacheNames()) {
    if (await caches.match(CHOOSER, { cacheName })) return cacheName.slice(PREFIX.length);
  }
}

// The server's version, with the bytes that this browser would have to fetch for it.
export async function latest() {
  // With no time limit, since a server that has just started has to build it.
  listingRequest ??= fetch("/offline/download/").then((response) => response.json());
  const listing = await listingRequest.catch((error) => {
    listingRequest = null;
    throw error;
  });
  const files = [];
  for (const file of listing.files) files.push({ ...file, cached: await caches.match(file.from, { ignoreVary: true }) });
  return { ...listing, files, cost: files.reduce((sum, file) => sum + (file.cached ? 0 : file.cost), 0) };
}

// onProgress(bytes so far, bytes in all). The lock keeps two tabs from deleting each other's caches.
export function download(onProgress) {
  return navigator.locks.request(PREFIX, async () => {
    for (let attempt = 1; ; attempt++) {
      try {
        return await store(await latest(), onProgress);
      } catch (error) {
        listingRequest = null;
        if (!(error instanceof OutdatedListing) || attempt === ATTEMPTS) throw error;
      }
    }
  });
}

export async function remove(except) {
  for (const name of await cacheNames()) if (name !== except) await caches.delete(name);
}

async function store({ version, worker, files, cost }, onProgress) {
  const name = PREFIX + version, cache = await caches.open(name);
  let bytes = 0;
  onProgress(0, cost);
  const copies = files.map(async (file) => {
    const note = (size) => onProgress((bytes += (size / file.size) * file.cost), cost);
    await cache.put(file.from, file.cached ?? (await fetchWhole(file.from, note)));
  });
  // All are waited for, so that whatever does arrive need not be paid for again.
  for (const { reason } of await Promise.allSettled(copies)) if (reason) throw reason;
  onProgress(cost, cost);
  await renewServiceWorker();
  await cache.put(translationOf(worker), new Response(await translate(worker)));
  // Pages come last, at the addresses that show them, and the chooser last of all.
  for (const { from, key } of files) if (key !== from) await cache.put(key, await cache.match(from, { ignoreVary: true }));
  await remove(name);
}

// It is started once too, so that a browser that cannot run it is told while it has a connection.
async function translate(address) {
  const { run, stop } = openWorker(address);
  try {
    const translation = await run("translate");
    await run("start", translation);
    return translation;
  } catch (error) {
    throw new CannotRun(error.message);
  } finally {
    stop();
  }
}

// The service worker in use may be up to a day old, and unable to serve this download.
async function renewServiceWorker() {
  await fetch("/sw.js", { cache: "no-cache" }).then((response) => response.text());
  const registration = await navigator.serviceWorker.register("/sw.js", { updateViaCache: "all" });
  await registration.update();
  const newest = registration.installing ?? registration.waiting ?? registration.active;
  while (newest.state !== "activated") {
    if (newest.state === "redundant") throw new Error("The service worker did not install");
    await new Promise((done) => newest.addEventListener("statechange", done, { once: true }));
  }
}

// Reads the whole response, and gives up after SILENT_MS with no bytes.
async function fetchWhole(address, onBytes) {
  const giveUp = new AbortController(), parts = [];
  let timer;
  const wait = (promise) => {
    timer = setTimeout(() => giveUp.abort(), SILENT_MS);
    return promise.finally(() => clearTimeout(timer));
  };
  const response = await wait(fetch(address, { signal: giveUp.signal }));
  if (!response.ok) throw new (response.status === 404 ? OutdatedListing : Error)(address);
  const reader = response.body.getReader();
  for (let part; !(part = await wait(reader.read())).done; ) {
    parts.push(part.value);
    onBytes(part.value.length);
  }
  const headers = [...response.headers].filter(([name]) => !/^(content-(encoding|length)|vary)$/.test(name));
  return new Response(new Blob(parts), { headers });
}
