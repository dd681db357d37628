// @ts-nocheck
// The files of a page that was exported as one file: gzipped, in script elements.
import names from "../files.json";

const payloads = new Map(
  [...document.querySelectorAll("script[data-microtick-file]")].map((element) => [
    element.dataset.microtickFile,
    element,
  ]),
);
const blobs = new Map();
const urls = new Map();

export const isEmbedded = payloads.size > 0;

function unpack({ textContent, dataset }) {
  const packed = new Blob([Uint8Array.fromBase64(textContent)]).stream();
  const body = packed.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "content-type": dataset.type } }).blob();
}

function blobOf(path) {
  if (!blobs.has(path)) {
    const element = payloads.get(path);
    if (!element) throw new Error(`${path} is missing from this file. Was it copied whole?`);
    const damaged = () =>
      Promise.reject(new Error(`${path} is damaged. Was this file copied whole?`));
    blobs.set(path, (async () => unpack(element))().catch(damaged));
  }
  return blobs.get(path);
}

function urlOf(path) {
  if (!urls.has(path)) urls.set(path, blobOf(path).then(URL.createObjectURL));
  return urls.get(path);
}

export const embeddedFiles = {
  url: async (name) => urlOf(names.folder + name),
  find: async (name) => blobOf(names.folder + name),
  bytes: async (name) => new Uint8Array(await (await blobOf(names.folder + name)).arrayBuffer()),
};

function pathOf(address) {
  const base = new URL(".", location.href).href;
  try {
    const [whole] = new URL(address, base).href.split(/[?#]/);
    const path = whole.startsWith(base) && decodeURIComponent(whole.slice(base.length));
    if (!path) return null;
    return [path, path.replace(/\/?$/, "/index.html")].find((name) => payloads.has(name)) ?? null;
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
  const attributes = ["src", "href", "xlink:href", "poster"];
  const SHOWN = /^(image|audio|video)\/|^text\/(html|plain|css|javascript|xml)|\/(pdf|json|xml)$/;
  const givenNames = new WeakMap();

  // A blob's URL has no file name, so a download would be called by its random number.
  function nameDownload(link, path) {
    const written = link.getAttribute("download");
    const saved = written !== null || !SHOWN.test(payloads.get(path).dataset.type);
    if (!saved || (written && written !== givenNames.get(link))) return;
    link.download = path.split("/").at(-1);
    givenNames.set(link, link.download);
  }

  async function redirect(element) {
    for (const name of attributes) {
      const attribute = Element.prototype.getAttributeNode.call(element, name);
      const address = attribute?.value;
      const path = address && pathOf(address);
      if (!path) continue;
      if (name === "href" && "download" in element) nameDownload(element, path);
      const url = (await urlOf(path)) + new URL(address, location.href).hash;
      if (attribute.value !== address) continue;
      attribute.value = url;
      if (element instanceof HTMLSourceElement) element.parentNode?.load?.();
    }
  }
  const redirectAll = (root) => {
    [root, ...Element.prototype.querySelectorAll.call(root, "[src], [*|href], [poster]")].forEach(
      redirect,
    );
  };
  redirectAll(document.documentElement);
  new MutationObserver((records) => {
    for (const { attributeName, target, addedNodes } of records) {
      if (attributes.includes(attributeName)) redirect(target);
      for (const node of addedNodes) if (node instanceof Element) redirectAll(node);
    }
  }).observe(document, { subtree: true, childList: true, attributes: true });
  serveMadeInCode(redirect);
}

// An element that is made in code may be used at once, or never be put in the page.
function serveMadeInCode(redirect) {
  for (const { prototype } of [HTMLMediaElement, HTMLImageElement]) {
    const { set } = Object.getOwnPropertyDescriptor(prototype, "src");
    Object.defineProperty(prototype, "src", {
      set(address) {
        set.call(this, address);
        redirect(this);
      },
    });
  }
  globalThis.Audio = new Proxy(Audio, {
    construct(...args) {
      const audio = Reflect.construct(...args);
      redirect(audio);
      return audio;
    },
  });
  const { play } = HTMLMediaElement.prototype;
  HTMLMediaElement.prototype.play = function () {
    return pathOf(this.src) ? redirect(this).then(() => play.call(this)) : play.call(this);
  };

  // Unpacking takes a moment, in which the link may change, so a copy is followed.
  function follow(event) {
    if (event.defaultPrevented || !pathOf(this.href)) return;
    event.preventDefault();
    const copy = this.cloneNode();
    copy.onclick = null;
    redirect(copy).then(() => click.call(copy));
  }
  const { click } = HTMLElement.prototype;
  HTMLAnchorElement.prototype.click = function () {
    this.addEventListener("click", follow);
    click.call(this);
    this.removeEventListener("click", follow);
  };
}
