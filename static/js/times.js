// Times in the reader's own zone, and countdowns by the server's clock, since a phone's may be wrong.

const COUNTED_FROM_S = 3600;
const serverNow = document.querySelector("[data-now]")?.dataset.now;
const answeredAt = performance.getEntriesByType("navigation")[0]?.responseStart ?? 0;
const ahead = serverNow ? serverNow - (Date.now() - performance.now() + answeredAt) : 0;
const { lang } = document.documentElement;
// Pidgin names days and months as English does, and not as browsers spell them.
const locales = lang === "pcm" ? "en-GB" : [lang, "en-GB"];
const clock = { hour: "2-digit", minute: "2-digit" };
const day = { day: "numeric", month: "short" };
// As in accounts/zones.py.
const STYLES = {
  moment: { weekday: "short", ...day, ...clock },
  long: { weekday: "long", ...day, month: "long", ...clock },
  clock,
  day,
  month: { month: "long", year: "numeric" },
};

function written(at, style) {
  const needsYear = style !== "clock" && at.getFullYear() !== new Date().getFullYear();
  return at.toLocaleString(locales, { ...STYLES[style || "moment"], ...(needsYear && { year: "numeric" }) });
}

function countDown(time) {
  const [at, line] = [new Date(time.dateTime), time.parentElement];
  const left = Math.ceil((at - Date.now() - ahead) / 1000);
  const minutes = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  let [sentence, text] = [line.dataset.due, ""];
  if (left > COUNTED_FROM_S) [sentence, text] = [line.dataset.later, written(at)];
  else if (left > 0) [sentence, text] = [line.dataset.soon, minutes];
  if (line.textContent === sentence.replace("{time}", text)) return;
  // A screen reader should not read out every second.
  line.setAttribute("aria-live", "off");
  const [before, after = ""] = sentence.split("{time}");
  time.textContent = text;
  line.replaceChildren(before, time, after);
}

function show() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    const text = written(new Date(time.dateTime), time.dataset.local);
    time.setAttribute("aria-live", "off");
    if (time.textContent !== text) time.textContent = text;
  }
  document.querySelectorAll("time[data-until]").forEach(countDown);
}

show();
setInterval(show, 500);
addEventListener("htmx:oobAfterSwap", show);

const zone = document.querySelector("input[name=zone]");
// A form that was refused keeps the zone that it names.
if (zone && !zone.value) {
  zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
  if (zone.value) document.querySelector("[data-zone]").textContent = zone.value;
}
