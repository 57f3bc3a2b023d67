// Synthesised sounds, speech and vibration.

import { options } from "./sheets.js";

let audio = null;

// Browsers block sound until the user has interacted with the page.
const touched = () => navigator.userActivation?.hasBeenActive ?? !!audio;

function resumeAudio() {
  if (options.sound && window.AudioContext) (audio ??= new AudioContext()).resume();
}
addEventListener("click", resumeAudio, true);

function playFading(source, after, seconds, volume, last = source) {
  const at = audio.currentTime + after, gain = audio.createGain();
  gain.gain.setValueAtTime(volume, at);
  gain.gain.exponentialRampToValueAtTime(0.001, at + seconds);
  last.connect(gain).connect(audio.destination);
  source.start(at);
  source.stop(at + seconds);
  return at;
}

function audible() {
  if (!audio && touched()) resumeAudio();
  return options.sound && audio?.state === "running";
}

/** A fading note. Its pitch slides to `hertz * bend`. */
function note(hertz, after = 0, seconds = 0.3, bend = 1) {
  if (!audible()) return;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
  const at = playFading(tone, after, seconds, 0.2);
  tone.frequency.setValueAtTime(hertz, at);
  tone.frequency.exponentialRampToValueAtTime(hertz * bend, at + seconds);
}

/** The sound of a card: a short burst of filtered noise. */
function swish(hertz, after = 0, seconds = 0.09) {
  if (!audible()) return;
  const buffer = audio.createBuffer(1, audio.sampleRate * seconds, audio.sampleRate);
  buffer.getChannelData(0).forEach((_, index, samples) => (samples[index] = Math.random() * 2 - 1));
  const noise = new AudioBufferSourceNode(audio, { buffer });
  playFading(noise, after, seconds, 0.6, noise.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: hertz })));
}

const tune = (notes, gap) => notes.forEach((hertz, index) => note(hertz, index * gap, 0.45));
const riffle = (count) => Array.from({ length: count }, (_, index) => swish(3200, index * 0.08, 0.12));

export const tap = () => swish(2200, 0, 0.05);
export const deal = () => riffle(8);
export const talk = () => note(620, 0, 0.12, 1.5);
export const tick = () => note(990, 0, 0.05);
export const end = (won) => tune(won ? [523, 659, 784, 880, 784, 1047] : [440, 392, 330], 0.12);

export function play({ kind, banner, taken }) {
  if (kind === "play") swish(1100, 0.15);
  riffle(Math.min(6, taken.reduce((sum, [, count]) => sum + Number(count), 0)));
  if (!banner) return;
  note(190, 0.1, 0.18, 1.5);
  note(300, 0.26, 0.3, 0.7);
  if (options.voice && window.speechSynthesis) {
    const lang = document.getElementById("latest").dataset.voice ?? "en-NG";
    speechSynthesis.cancel();
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(banner), { lang }));
  }
}

export function yourTurn() {
  note(659, 0.3);
  note(880, 0.42, 0.5);
  if (options.buzz && touched()) navigator.vibrate?.(60);
}
