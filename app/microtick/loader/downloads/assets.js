// A reload asks the server only for the page, so the app's assets that have changed are fetched anew.
// The list that tells which, {"format": 1, "assets": {path: digest}}, is in Cache Storage, or else
// in localStorage.
import { reload } from "./new-release.js";
import { unlessStalled, watchChunks } from "./stall.js";

export const ASSETS_KEY = "_microtick/assets"; // part of the stored format, and no file
const FORMAT = 1;

/** @param {string} address */
const withoutFragment = (address) => address.split("#")[0];

/** The same for every address of one file. @param {string} address */
function fileOf(address) {
  try {
    return decodeURIComponent(address.split(/[?#]/)[0]);
  } catch {
    return address;
  }
}

/**
 * What the page has loaded of `file` without asking the server, but for this build's own address.
 * @type {(file: string, digest: string) => string[]}
 */
const takenFromCache = (file, digest) =>
  /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType("resource"))
    .filter(({ name, transferSize }) => !transferSize && fileOf(name) === fileOf(file))
    .map(({ name }) => withoutFragment(name))
    .filter((address) => !address.endsWith(`?v=${digest}`));

/** Replaces the browser's copy. @param {string} address */
async function fetchAnew(address) {
  const { body } = await fetch(address, { cache: "reload" });
  await body?.pipeThrough(watchChunks()).pipeTo(new WritableStream());
}

/**
 * The addresses under which the page already holds an older build's file, each with the new digest.
 * `noted` says that the next visit will not find the same.
 * @typedef {{addresses: Map<string, string>, noted: boolean}} Stale
 */

/** @type {(assets: Config["assets"], site: URL, store: import("./store.js").Store) => Promise<Stale>} */
export async function refreshAssets(assets, site, store) {
  const kept = await store.recall(ASSETS_KEY);
  /** @type {Config["assets"]} */
  let before = {};
  try {
    const list = JSON.parse(kept ?? "{}");
    if (list.format === FORMAT) before = { ...list.assets };
  } catch {}
  const now = { ...assets };
  /** @type {Stale["addresses"]} */
  const addresses = new Map();

  /** @param {string} path */
  async function refresh(path) {
    const file = new URL(path.split("/").map(encodeURIComponent).join("/"), site).href;
    /** @param {string} address */
    const anew = (address) => unlessStalled(path, fetchAnew(address));
    try {
      await anew(file);
      for (const address of new Set(takenFromCache(file, assets[path]))) {
        if (address !== file) await anew(address);
        addresses.set(address, assets[path]);
      }
    } catch {
      now[path] = before[path]; // for the next visit
    }
  }

  const paths = Object.keys(assets).filter((path) => Object.hasOwn(before, path));
  await Promise.all(paths.filter((path) => before[path] !== assets[path]).map(refresh));
  const text = JSON.stringify({ format: FORMAT, assets: now });
  return { addresses, noted: text === kept || (await store.note(ASSETS_KEY, text)) };
}

/**
 * A module that has run, or a sheet that was imported, cannot be replaced in any other way.
 * @param {Stale} stale
 */
export async function reloadIfStale({ addresses, noted }) {
  if (addresses.size && noted) await reload();
}

/** For another's page, which is not ours to reload. @param {Stale} stale */
export function relink({ addresses }) {
  for (const [selector, name] of [
    ["link[rel~=stylesheet i]", "href"],
    ["img", "src"],
  ]) {
    for (const element of document.querySelectorAll(selector)) {
      const address = Reflect.get(element, name);
      const digest = addresses.get(withoutFragment(address));
      if (!digest) continue;
      const url = new URL(address);
      url.searchParams.set("v", digest);
      element.setAttribute(name, url.href);
    }
  }
}
