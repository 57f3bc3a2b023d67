// The room and its doorstep work as plain forms. This puts a knock in the title, and walks a stranger in.

import { extend } from "./live.js";

const title = document.title;
const { knock } = document.querySelector("script[data-knock]").dataset;

function afterFrame() {
  document.title = document.querySelector("#knocks p") ? `${knock} ${title}` : title;
}

extend({ afterFrame });

// Only a POST makes a guest, so that a chat app fetching its preview never appears on the sofa.
document.querySelector("[data-walk-in]")?.click();
