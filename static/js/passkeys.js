// Asks the browser to make or use a passkey, and posts its answer in an ordinary form.

const form = document.getElementById("passkey");
const button = form.querySelector("button");
const options = JSON.parse(document.getElementById("passkey-options").textContent);

const toBytes = (text) => Uint8Array.from(atob(text.replace(/-/g, "+").replace(/_/g, "/")), (one) => one.charCodeAt(0));
const toText = (bytes) => btoa(String.fromCharCode(...new Uint8Array(bytes))).replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "");

function ask() {
  const publicKey = { ...options, challenge: toBytes(options.challenge) };
  if (!options.user) return navigator.credentials.get({ publicKey });
  publicKey.user = { ...options.user, id: toBytes(options.user.id) };
  publicKey.excludeCredentials = options.excludeCredentials.map((one) => ({ ...one, id: toBytes(one.id) }));
  return navigator.credentials.create({ publicKey });
}

function explain(trouble) {
  for (const note of form.querySelectorAll("[data-trouble]")) note.hidden = note.dataset.trouble !== trouble;
}

async function answer() {
  explain(null);
  try {
    const { id, type, response: given } = await ask(), response = {};
    for (const part of ["clientDataJSON", "attestationObject", "authenticatorData", "signature"]) {
      if (given[part]) response[part] = toText(given[part]);
    }
    form.elements.credential.value = JSON.stringify({ id, rawId: id, type, response });
    form.submit();
  } catch ({ name }) {
    // A browser says the same whether the person cancelled or it never asked them.
    explain(name === "InvalidStateError" && options.user ? "added" : "refused");
  }
}

if (window.PublicKeyCredential) {
  explain(null);
  button.hidden = false;
  let asking;
  button.addEventListener("click", () => (asking ??= answer().finally(() => (asking = null))));
}
