// A night's page works as plain forms. This takes a player to their table.

import { extend, visit } from "./live.js";

const CHIME_MS = 350;
const VISITED = "whot-night-table";
let going;

function stored(read) {
  try {
    return read();
  } catch {
    return null; // Storage is blocked or garbled.
  }
}

// The table's own switches for sound and buzzing hold here too.
function chime() {
  const options = stored(() => JSON.parse(localStorage.getItem("whot-table"))) ?? {};
  if (options.buzz !== false && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
  if (options.sound === false || !window.AudioContext) return;
  const audio = new AudioContext();
  [523, 659, 784, 1047].forEach((frequency, index) => {
    const at = audio.currentTime + index * 0.07, gain = audio.createGain();
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    gain.gain.setValueAtTime(0.3, at);
    gain.gain.exponentialRampToValueAtTime(0.001, at + 0.2);
    tone.connect(gain).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.2);
  });
}

// Once for each table, so that a player can come back from it to look at the standings.
function goTo(address) {
  const visited = stored(() => sessionStorage.getItem(VISITED)) === address || document.referrer.endsWith(address);
  if (going === address || visited) return;
  going = address;
  // Noted only on the way out, since an organiser's Start may load this page again first.
  setTimeout(() => {
    stored(() => sessionStorage.setItem(VISITED, address));
    visit(address);
  }, CHIME_MS);
  chime();
}

function afterFrame() {
  const table = document.querySelector("a[data-my-table]");
  if (table) goTo(table.getAttribute("href"));
  document.getElementById(`e${document.getElementById("own").dataset.own}`)?.classList.add("own");
}

extend({ afterFrame, goTo: (address) => address !== location.pathname && goTo(address) });
