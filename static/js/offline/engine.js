// The page's end of the worker in templates/offline/worker.js, which answers in order.

export const translationOf = (address) => `${address}?translated`;

export function openWorker(address) {
  const worker = new Worker(address), waiting = [];
  let broken;
  worker.onmessage = ({ data }) => {
    const { done, fail } = waiting.shift();
    if (data.error) fail(new Error(data.error));
    else done(data.answer);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    broken = new Error(event.message ?? "The worker did not load");
    for (const { fail } of waiting.splice(0)) fail(broken);
  };
  const run = (task, text) => new Promise((done, fail) => {
    if (broken) return fail(broken);
    waiting.push({ done, fail });
    worker.postMessage([task, text]);
  });
  return { run, stop: () => worker.terminate() };
}

// Returns a function that sends a request to the Python code, or null if this version is not downloaded.
export async function startEngine(address) {
  const stored = await window.caches?.match(translationOf(address));
  if (!stored) return null;
  const { run } = openWorker(address);
  await run("start", await stored.text());
  return async (request) => JSON.parse(await run("ask", JSON.stringify(request)));
}
