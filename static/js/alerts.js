// The offer of alerts. The browser is asked for its permission only after a tap on it.

const offer = document.getElementById("alert-offer");
const { action, csrf, kind, key } = offer.dataset;
const button = offer.querySelector("button");
const isPossible = "PushManager" in window && "Notification" in window && navigator.serviceWorker;

function show(state) {
  for (const part of offer.querySelectorAll("[data-state]")) part.hidden = !part.dataset.state.split(" ").includes(state);
}

async function turnOn() {
  if (!isPossible) return "unable";
  // First, since Safari asks only while it can still tell that a tap caused this.
  const permission = await Notification.requestPermission();
  if (permission !== "granted") return permission === "denied" ? "denied" : "off";
  // `ready` alone would wait for ever if the worker had failed to register.
  await navigator.serviceWorker.register("/sw.js", { updateViaCache: "all" });
  const { pushManager } = await navigator.serviceWorker.ready;
  // One that the browser still holds may be dead at its service, or made for another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const { endpoint, keys } = subscription.toJSON();
  const body = new URLSearchParams({ csrfmiddlewaretoken: csrf, kind, endpoint, ...keys });
  const { status } = await fetch(action, { method: "POST", body });
  if (status === 409) return "unable";
  return status === 204 ? "on" : "failed";
}

async function firstState() {
  if (!(isPossible && "on" in offer.dataset && Notification.permission === "granted")) return "off";
  const registration = await navigator.serviceWorker.getRegistration();
  return (await registration?.pushManager.getSubscription()) ? "on" : "off";
}

// A live region is the same for every browser, so it only marks the offer's place.
function place() {
  const mark = document.querySelector("[data-alert-offer]");
  if (mark && !mark.contains(offer)) mark.append(offer);
}

button.addEventListener("click", async () => {
  button.disabled = true;
  show(await turnOn().catch(() => "failed"));
  button.disabled = false;
  offer.querySelector("[data-state]:not([hidden]) :is(a, button)")?.focus();
});

place();
addEventListener("htmx:afterSettle", place);
firstState().then(show);
