// @ts-nocheck
// The files of a page that was exported as one file: gzipped, in script elements.
import names from "./files.json";

const payloads = new Map(
  [...document.querySelectorAll("script[data-microtick-file]")].map((element) => [
    element.dataset.microtickFile,
    element,
  ]),
);
const blobs = new Map();
const urls = new Map();

export const isEmbedded = payloads.size > 0;

async function unpack({ textContent, dataset }) {
  const packed = await fetch(`data:application/gzip;base64,${textContent}`);
  const body = packed.body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "content-type": dataset.type } }).blob();
}

export function blobOf(path) {
  if (!blobs.has(path)) {
    const element = payloads.get(path);
    if (!element) throw new Error(`${path} is missing from this file. Was it copied whole?`);
    blobs.set(path, unpack(element));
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
  if ([...payloads.keys()].every((path) => path.startsWith(names.folder))) return;
  const { fetch } = globalThis;
  globalThis.fetch = async (input, options) => {
    const path = pathOf(input.url ?? String(input));
    return fetch(path ? await urlOf(path) : input, options);
  };
  const attributes = ["src", "href", "poster"];
  async function redirect(element) {
    for (const name of attributes) {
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
  }).observe(document, { subtree: true, childList: true, attributeFilter: attributes });
}
