// What this browser remembers of games without data. Later versions must go on reading it.

const GAME = "whot-offline-game";
const KEPT = "whot-offline-kept";
// The live table looks for this before it offers a game without data.
const DOWNLOADED = "whot-offline";

function put(key, text) {
  if (text) localStorage.setItem(key, text);
  else localStorage.removeItem(key);
}

// As the worker wrote it. Only the worker reads it.
export const savedGame = () => localStorage.getItem(GAME);
export const saveGame = (text) => put(GAME, text);
export const noteDownload = (version) => put(DOWNLOADED, version);

// The last `choice` of game, the player's `options`, whether a game is `going`, and the tally.
export function kept() {
  const usual = { options: {}, played: 0, won: 0 };
  try {
    return { ...usual, ...JSON.parse(localStorage.getItem(KEPT)) };
  } catch {
    return usual;
  }
}

export const keep = (changes) => put(KEPT, JSON.stringify({ ...kept(), ...changes }));

export function count({ game, won }) {
  const before = kept();
  if (before.counted !== game) keep({ counted: game, played: before.played + 1, won: before.won + won });
}

export function works() {
  try {
    keep({});
    return true;
  } catch {
    return false;
  }
}
