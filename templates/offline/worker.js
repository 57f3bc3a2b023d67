// Runs the download's Python in Brython. The page sends a request as text, and gets text back.
// `RUNTIME`, `ENTRY` and `MODULES` are written above this when the download is built.

importScripts(RUNTIME);
const brython = __BRYTHON__;
// Most loops end with an exception, whose JavaScript stack nobody reads.
Error.stackTraceLimit = 0;

// Two workarounds for subclasses of `str`, such as a shape or a SafeString. Brython's `join`, `replace`
// and others call JavaScript's string methods on one, so it is given them.
const { str, dict } = brython.builtins, newString = str.tp_new, getItem = dict.$getitem;
const STRING_METHODS = {};
for (const name of Object.getOwnPropertyNames(String.prototype)) {
  if (name === "constructor" || name === "length") continue;
  STRING_METHODS[name] = function (...given) {
    return this.$brython_value[name](...given);
  };
}
str.tp_new = Object.assign((...given) => {
  const made = newString(...given), text = made.$brython_value;
  return text === undefined ? made : Object.assign(Object.create(STRING_METHODS), made, { length: text.length });
}, newString);
// And its dictionaries do not find such a key by an equal plain string.
dict.$getitem = (items, key, ...rest) => {
  const isPlain = typeof key === "string" && !brython.hasOnlyStringKeys(items);
  return getItem(items, isPlain ? Object.assign(Object(key), { ob_type: str }) : key, ...rest);
};

// What the shims need, and Brython has only in its standard library.
Object.assign(self, {
  sha256: (hex) => String(CryptoJS.SHA256(CryptoJS.enc.Hex.parse(hex))),
  randomHex: (size) => [...crypto.getRandomValues(new Uint8Array(size))].map((byte) => byte.toString(16).padStart(2, "0")).join(""),
  // Not the time of day, which a phone may set back when it finds a signal.
  seconds: () => (performance.timeOrigin + performance.now()) / 1000,
  normalize: (form, text) => text.normalize(form),
  replace: (pattern, text, replacement) =>
    text.replace(new RegExp(pattern, "g"), (...found) => replacement(...found.slice(0, -2).map((part) => part ?? ""))),
});

// Turning Python into JavaScript takes most of a start, so it is done once and kept by the page.
function translate() {
  brython.parse_options();
  const scripts = {};
  for (const [name, [src]] of Object.entries(MODULES)) {
    brython.imported[name] = brython.module.$factory(name);
    scripts[name] = brython.py2js({ src, filename: name, imported: true }, name, name).to_js();
    delete brython.imported[name];
  }
  return JSON.stringify(scripts);
}

function start(translated) {
  const scripts = JSON.parse(translated), { py2js } = brython;
  brython.py2js = (source, module, name, scope) =>
    name in scripts ? { imports: {}, to_js: () => scripts[name] } : py2js(source, module, name, scope);
  const files = Object.entries(MODULES).map(([name, [source, isPackage]]) => [name, [".py", source, [], isPackage]]);
  brython.loadBrythonPackage(Object.fromEntries(files));
  brython.runPythonSource(`from browser import self\nfrom ${ENTRY} import answer\nself.answer = answer`, { indexeddb: "false" });
}

const tasks = { translate, start, ask: (text) => self.answer(text) };

addEventListener("message", ({ data: [task, text] }) => {
  try {
    postMessage({ answer: tasks[task](text) });
  } catch (error) {
    postMessage({ error: error.ob_type ? brython.error_trace(error) : String(error) });
  }
});
