// Each version is fetched into a cache of its own, and the last is dropped only once it is whole.
// The service worker serves it. See docs/offline.md.

import { openWorker, translationOf } from "./engine.js";

const PREFIX = "play-";
const CHOOSER = "/offline/play/";
const SILENT_MS = 30000;
const ATTEMPTS = 2;

export class CannotRun extends Error {}
// The site was upgraded after it had listed its files.
class Replaced extends Error {}

let listed;

// The newest first.
async function ours() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX)).reverse();
}

export async function storedVersion() {
  for (const cacheName of await ours()) {
    if (await caches.match(CHOOSER, { cacheName })) return cacheName.slice(PREFIX.length);
  }
}

// The server's version, with the bytes that this browser would have to fetch for it.
export async function latest() {
  // With no time limit, since a server that has just started has to build it.
  listed ??= fetch("/offline/download/").then((response) => response.json());
  const listing = await listed.catch((error) => {
    listed = null;
    throw error;
  });
  const files = [];
  for (const file of listing.files) files.push({ ...file, held: await caches.match(file.from, { ignoreVary: true }) });
  return { ...listing, files, cost: files.reduce((sum, file) => sum + (file.held ? 0 : file.cost), 0) };
}

// onProgress(bytes so far, bytes in all). The lock keeps two tabs from dropping each other's work.
export function download(onProgress) {
  return navigator.locks.request(PREFIX, async () => {
    for (let attempt = 1; ; attempt++) {
      try {
        return await store(await latest(), onProgress);
      } catch (error) {
        listed = null;
        if (!(error instanceof Replaced) || attempt === ATTEMPTS) throw error;
      }
    }
  });
}

export async function remove(except) {
  for (const name of await ours()) if (name !== except) await caches.delete(name);
}

async function store({ version, worker, files, cost }, onProgress) {
  const name = PREFIX + version, cache = await caches.open(name);
  let bytes = 0;
  onProgress(0, cost);
  const copies = files.map(async (file) => {
    const note = (size) => onProgress((bytes += (size / file.size) * file.cost), cost);
    await cache.put(file.from, file.held ?? (await fetched(file.from, note)));
  });
  // All are waited for, so that whatever does arrive need not be paid for again.
  for (const { reason } of await Promise.allSettled(copies)) if (reason) throw reason;
  onProgress(cost, cost);
  await renewServiceWorker();
  await cache.put(translationOf(worker), new Response(await translate(worker)));
  // Pages come last, at the addresses that show them, and the chooser last of all.
  for (const { from, key } of files) if (key !== from) await cache.put(key, await cache.match(from, { ignoreVary: true }));
  await remove(name);
  navigator.storage?.persist?.();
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

// The one in use may be up to a day old, and know nothing of this download.
async function renewServiceWorker() {
  await fetch("/sw.js", { cache: "no-cache" }).then((response) => response.text());
  const registration = await navigator.serviceWorker.register("/sw.js", { updateViaCache: "all" });
  await registration.update();
  const coming = registration.installing ?? registration.waiting ?? registration.active;
  while (coming.state !== "activated") {
    if (coming.state === "redundant") throw new Error("The service worker did not install");
    await new Promise((done) => coming.addEventListener("statechange", done, { once: true }));
  }
}

// A response that has arrived whole. A line that goes silent counts as cut.
async function fetched(address, onBytes) {
  const giveUp = new AbortController(), parts = [];
  let timer;
  const wait = (promise) => {
    timer = setTimeout(() => giveUp.abort(), SILENT_MS);
    return promise.finally(() => clearTimeout(timer));
  };
  const response = await wait(fetch(address, { signal: giveUp.signal }));
  if (!response.ok) throw new (response.status === 404 ? Replaced : Error)(address);
  const reader = response.body.getReader();
  for (let part; !(part = await wait(reader.read())).done; ) {
    parts.push(part.value);
    onBytes(part.value.length);
  }
  const headers = [...response.headers].filter(([name]) => !/^(content-(encoding|length)|vary)$/.test(name));
  return new Response(new Blob(parts), { headers });
}
