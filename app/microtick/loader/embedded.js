// The files of a page that was exported as one file: gzipped, in script elements.
const payloads = new Map(
  [...document.querySelectorAll("script[data-microtick-file]")].map((element) => [
    element.dataset.microtickFile,
    element,
  ]),
);
const blobs = new Map();
const urls = new Map();

export const isEmbedded = payloads.size > 0;

function decode(base64) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export function blobOf(path) {
  if (!blobs.has(path)) {
    const element = payloads.get(path);
    if (!element) throw new Error(`${path} is missing from this file. Was it copied whole?`);
    const packed = new Blob([decode(element.textContent)]).stream();
    const headers = { "content-type": element.dataset.type };
    const body = packed.pipeThrough(new DecompressionStream("gzip"));
    blobs.set(path, new Response(body, { headers }).blob());
  }
  return blobs.get(path);
}

export function urlOf(path) {
  if (!urls.has(path)) urls.set(path, blobOf(path).then(URL.createObjectURL));
  return urls.get(path);
}

function pathOf(address) {
  const base = new URL(".", location.href).href;
  try {
    const [whole] = new URL(address, base).href.split(/[?#]/);
    const path = whole.startsWith(base) && decodeURIComponent(whole.slice(base.length));
    return payloads.has(path) ? path : null;
  } catch {
    return null;
  }
}

// Lets an app's `fetch("data.json")` and `<img src="logo.png">` find files that are in here.
export function serveAssets() {
  if ([...payloads.keys()].every((path) => path.startsWith("_microtick/"))) return;
  const { fetch } = globalThis;
  globalThis.fetch = async (input, options) => {
    const path = pathOf(input.url ?? String(input));
    return fetch(path ? await urlOf(path) : input, options);
  };
  const names = ["src", "href", "poster"];
  async function redirect(element) {
    for (const name of names) {
      const address = element.getAttribute(name);
      const url = address && pathOf(address) && (await urlOf(pathOf(address)));
      if (url && element.getAttribute(name) === address) element.setAttribute(name, url);
    }
  }
  const redirectAll = (root) => {
    [root, ...root.querySelectorAll("[src], [href], [poster]")].forEach(redirect);
  };
  redirectAll(document.documentElement);
  new MutationObserver((records) => {
    for (const { type, target, addedNodes } of records) {
      if (type === "attributes") redirect(target);
      for (const node of addedNodes) if (node instanceof Element) redirectAll(node);
    }
  }).observe(document, { subtree: true, childList: true, attributeFilter: names });
}
