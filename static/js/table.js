// The table's page works as a plain form. This makes it live.

import { openLine } from "./line.js";

const form = document.getElementById("table");
const line = openLine(form);

form.addEventListener("submit", (event) => {
  const button = event.submitter;
  button.closest("[popover]")?.hidePopover?.();
  if (button.name === "move") {
    event.preventDefault();
    line.move(button.value);
  } else if ("inPlace" in button.dataset) {
    event.preventDefault();
    line.post(button.formAction, button.name ? { [button.name]: button.value } : {});
  }
});
