// The page that offers the download, and then offers a game.

import { CannotRun, download, latest, remove, storedVersion } from "./download.js";
import * as store from "./store.js";

const $ = (selector) => document.querySelector(selector);
const form = $("#choice");
const { presets, house, wins, games } = JSON.parse($("#on-offer").textContent);
const words = $("#words").dataset;
const filled = (text, blanks) => text.replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
const counted = (forms, count) => filled(forms[Math.min(count, 2)], { count });
const kilobytes = (bytes) => filled(words.size, { size: Math.ceil(bytes / 1000) });

function show(...ids) {
  for (const id of ["unable", "elsewhere", "offer", "fetching", "choice", "upkeep"]) $(`#${id}`).hidden = !ids.includes(id);
}

function showError(text) {
  Object.assign($("#trouble"), { textContent: text, hidden: !text });
}

async function whyUnsupported() {
  if (!isSecureContext) return words.plainHttp;
  if (!(Object.hasOwn && navigator.locks && window.Worker)) return words.oldBrowser;
  try {
    await caches.keys();
    return navigator.serviceWorker && store.works() ? "" : words.noStorage;
  } catch {
    return words.noStorage;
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
  $("#download").textContent = filled(words.download, { size: kilobytes(newest.cost) });
  $("#update").textContent = filled(words.update, { size: kilobytes(newest.cost) });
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
  $("#so-far").textContent = words.starting;
  try {
    await download((value, max) => {
      Object.assign($("progress"), max ? { max, value } : {});
      $("#so-far").textContent = value < max ? filled(words.soFar, { done: Math.floor(value / 1000), size: kilobytes(max) }) : words.finishing;
    });
    // The stored page takes over, so that everything from here on is of one version.
    location.replace(location.pathname);
  } catch (error) {
    console.warn(error);
    const why = error instanceof CannotRun ? words.oldBrowser : error.name === "QuotaExceededError" ? words.noRoom : words.cutOff;
    const hasOld = await storedVersion();
    showError(hasOld ? `${why} ${words.oldWorks}` : why);
    show("offer", error instanceof CannotRun && "elsewhere");
    $("#keep-old").hidden = !hasOld;
    $("#download").textContent = words.retry;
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
  $("#deal").textContent = inPlay ? words.redeal : words.deal;
  $("#tally").textContent = played ? filled(words.tally, { wins: counted(wins, won), games: counted(games, played) }) : words.noTally;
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
    return showError(words.noRoom);
  }
  location.assign(form.action);
});
$("#download").addEventListener("click", fetchAll);
$("#remove").addEventListener("click", () => remove().then(showState));
addEventListener("beforeinstallprompt", (offer) => {
  $("#install").hidden = false;
  $("#install").onclick = () => {
    // Each offer can be used once.
    $("#install").hidden = true;
    offer.prompt();
  };
});
addEventListener("appinstalled", askToKeep);
addEventListener("pageshow", ({ persisted }) => persisted && !form.hidden && offerGame());

show();
whyUnsupported().then((why) => {
  if (!why) return showState();
  showError(why);
  // Over plain HTTP, no other browser would do better.
  show(isSecureContext && "elsewhere");
});
