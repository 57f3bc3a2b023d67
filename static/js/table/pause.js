// A game with one person pauses while its page is hidden, and goes on when it is seen again.

import { isLeaving } from "../live.js";

const $ = (selector) => document.querySelector(selector);

export function whileHidden(connection) {
  let pausing = null;

  async function look() {
    const address = $(".pause")?.formAction;
    if (!address) return;
    if (document.hidden) {
      // Leaving needs no pause request: the closed socket pauses the game until it reconnects.
      if (isLeaving() || $("[data-game-over]") || (!pausing && $("#resume"))) return;
      pausing = connection.post(address, {}, { quietly: true });
    } else if (pausing) {
      const asked = pausing;
      await asked;
      if (asked !== pausing) return;
      pausing = null;
      connection.post(address.replace(/pause\/$/, "resume/"), {}, { quietly: true });
    }
  }

  document.addEventListener("visibilitychange", look);
  look();
}
