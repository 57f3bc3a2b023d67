// The page that offers the download, and then offers a game.

import { CannotRun, download, latest, remove, storedVersion } from "./download.js";
import * as store from "./store.js";

const $ = (selector) => document.querySelector(selector);
const form = $("#choice");
const { presets, house } = JSON.parse($("#on-offer").textContent);
const kilobytes = (bytes) => `${Math.ceil(bytes / 1000)} KB`;
const counted = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;

const PLAIN_HTTP = "Browsers keep a game only for a site with HTTPS, and this address is plain HTTP. Games on this Wi-Fi use no data anyway.";
const OLD_BROWSER = "This browser cannot run it, and may be too old. It needs Chrome 93, Safari 15.4, Firefox 96 or later.";
const NO_STORAGE = "This browser will not let the site store anything. Leave private browsing, or allow site data, and try again.";
const NO_ROOM = "There is no room for it on this phone. It needs about 4 MB. Free some space, and try again.";
const CUT_OFF = "The download stopped. The files that arrived are kept, so try again when you have a signal.";

function show(...ids) {
  for (const id of ["unable", "elsewhere", "offer", "fetching", "choice", "upkeep"]) $(`#${id}`).hidden = !ids.includes(id);
}

function showError(words) {
  Object.assign($("#trouble"), { textContent: words, hidden: !words });
}

async function whyUnsupported() {
  if (!isSecureContext) return PLAIN_HTTP;
  if (!(Object.hasOwn && navigator.locks && window.Worker)) return OLD_BROWSER;
  try {
    await caches.keys();
    return navigator.serviceWorker && store.works() ? "" : NO_STORAGE;
  } catch {
    return NO_STORAGE;
  }
}

async function showState() {
  const version = await storedVersion();
  store.noteDownload(version);
  // The service worker lets this address through, so this page is the new version's.
  if (version && location.search === "?update") return fetchAll();
  if (version) offerGame();
  else show("offer");
  if (version) askToKeep();
  const newest = await latest().catch(() => null);
  if (!newest) return;
  $("#download").textContent = `Download (${kilobytes(newest.cost)})`;
  $("#update").textContent = `Get the new version (${kilobytes(newest.cost)})`;
  $("#update").hidden = newest.version === version;
}

// A browser that refuses may delete the download for room, or for lack of use.
async function askToKeep() {
  const isKept = await navigator.storage?.persist?.().catch(() => false);
  $("#not-kept").hidden = Boolean(isKept);
  $("#home-screen").hidden = matchMedia("(display-mode: standalone)").matches;
}

async function fetchAll() {
  showError("");
  show("fetching");
  $("#so-far").textContent = "Starting…";
  try {
    await download((value, max) => {
      Object.assign($("progress"), max ? { max, value } : {});
      $("#so-far").textContent = value < max ? `${Math.floor(value / 1000)} of ${kilobytes(max)}` : "Getting it ready…";
    });
    // The stored page takes over, so that everything from here on is of one version.
    location.replace(location.pathname);
  } catch (error) {
    console.warn(error);
    const why = error instanceof CannotRun ? OLD_BROWSER : error.name === "QuotaExceededError" ? NO_ROOM : CUT_OFF;
    const hasOld = await storedVersion();
    showError(hasOld ? `${why} The version that you have still works.` : why);
    show("offer", error instanceof CannotRun && "elsewhere");
    $("#keep-old").hidden = !hasOld;
    $("#download").textContent = "Try again";
    $("#download").focus();
  }
}

function offerGame() {
  const { choice = {}, going, played, won } = store.kept();
  const inPlay = Boolean(going && store.savedGame());
  if (choice.rules in presets) for (const name of ["rules", "seats", "level"]) form.elements[name].value = choice[name];
  fitToRules();
  $("#go-on").hidden = !inPlay;
  $("#deal").className = inPlay ? "button" : "button go big";
  $("#deal").textContent = inPlay ? "Give it up and deal again" : "Play now";
  $("#tally").textContent = played ? `${counted(won, "win")} in ${counted(played, "game")}` : "no games yet";
  show("choice", "upkeep");
}

function fitToRules() {
  const { rules, seats } = form.elements, { blurb, settings } = presets[rules.value];
  $("#blurb").textContent = blurb;
  for (const option of seats.options) option.disabled = option.value > settings.max_players;
  seats.value = Math.min(seats.value, settings.max_players);
}

form.addEventListener("change", fitToRules);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { rules, seats, level } = Object.fromEntries(new FormData(form)), { name, settings } = presets[rules];
  try {
    store.saveGame(null);
    store.keep({ choice: { rules, name, settings, seats: Number(seats), level, house } });
  } catch {
    return showError(NO_ROOM);
  }
  location.assign(form.action);
});
$("#download").addEventListener("click", fetchAll);
$("#remove").addEventListener("click", () => remove().then(showState));
addEventListener("beforeinstallprompt", (offer) => {
  // Each offer can be used once.
  Object.assign($("#install"), { hidden: false, onclick: () => (($("#install").hidden = true), offer.prompt()) });
});
addEventListener("appinstalled", askToKeep);
addEventListener("pageshow", ({ persisted }) => persisted && !form.hidden && offerGame());

show();
whyUnsupported().then((words) => {
  if (!words) return showState();
  showError(words);
  // Over plain HTTP, no other browser would do better.
  show(isSecureContext && "elsewhere");
});
