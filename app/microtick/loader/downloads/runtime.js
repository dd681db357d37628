// The runtime's files from a server, or from an earlier visit. Each path holds a digest of its
// file, so no cache can mix two builds. Whatever goes wrong becomes a rejection that names the file.
import names from "../files.json";
import { unlessStalled, watchChunks } from "./stall.js";

const FIRST = [names.wasm, names.stdlib]; // Python starts on these while the others arrive

/** Whether an archive's files go into the app's folder. @param {string} name */
export const isOfTheApp = (name) => name === names.app || name.startsWith(names.data);

/** @type {(name: string, url: string) => Promise<Response>} */
export async function request(name, url) {
  const response = await fetch(url).catch((error) => {
    throw new Error(`${name} could not be loaded: ${error.message}.`);
  });
  if (response.ok) return response;
  throw new Error(`${name} is missing: the server answered ${response.status} for ${url}.`);
}

/**
 * @param {Config} config
 * @param {URL} site
 * @param {import("./store.js").Store} store
 * @param {(fraction: number) => void} onProgress
 * @returns {Files}
 */
export function download(config, site, store, onProgress) {
  const wanted = [...FIRST, names.stdlibRest, ...config.archives];
  /** @param {string} name */
  const pathOf = (name) => config.files[name]?.path ?? names.folder + name;
  /** @param {string} name */
  const url = async (name) => new URL(pathOf(name), site).href;
  /** @type {Record<string, number>} */
  const arrived = {};
  /** @param {string[]} some */
  const fractionOf = (some) =>
    some.reduce((sum, name) => sum + (arrived[name] ?? 0), 0) /
    some.reduce((sum, name) => sum + config.files[name].bytes, 0);

  let lineIsFree = () => {};
  const firstAreIn = new Promise((resolve) => {
    lineIsFree = () => resolve(0);
  });

  /** @type {(name: string, bytes: number) => void} */
  function progress(name, bytes) {
    arrived[name] = (arrived[name] ?? 0) + bytes;
    if (fractionOf(FIRST) > 0.9) lineIsFree();
    onProgress(fractionOf(wanted));
  }

  /** Some hosts limit the size of a file, so a large one comes in parts. @param {string} name */
  async function fetchPacked(name) {
    const { readable, writable } = new DecompressionStream("gzip");
    const damaged = () => {
      throw new Error(`${name} is damaged or missing, or its download broke off. Reload the page.`);
    };
    async function feed() {
      for (const path of [pathOf(name), ...(config.files[name].more ?? [])]) {
        const { body } = await request(name, new URL(path, site).href);
        const watched = body?.pipeThrough(watchChunks((bytes) => progress(name, bytes)));
        await watched?.pipeTo(writable, { preventClose: true }).catch(damaged);
      }
      await writable.close().catch(damaged);
    }
    const [buffer] = await Promise.all([
      new Response(readable).arrayBuffer().catch(damaged),
      feed(),
    ]);
    return new Uint8Array(buffer);
  }

  /** @param {string} name */
  async function load(name) {
    const kept = await store.get(pathOf(name));
    if (kept) {
      progress(name, config.files[name].bytes);
      return kept;
    }
    // The app's code is small, and is the likeliest file to be gone after a new release.
    if (!FIRST.includes(name) && name !== names.app) await firstAreIn;
    const bytes = await unlessStalled(name, fetchPacked(name));
    store.put(pathOf(name), bytes);
    return bytes;
  }

  const loading = new Map(wanted.map((name) => [name, load(name)]));
  for (const file of loading.values()) file.catch(() => {}); // `bytes` reports it
  /** @param {string} name */
  const fileOf = (name) => loading.get(name) ?? load(name);

  return {
    url,
    find: (name) => (wanted.includes(name) ? fileOf(name) : url(name)),
    bytes(name) {
      const file = fileOf(name);
      // Workers need it, though the browser may evict its caches and the server may go away.
      if (!config.workers) loading.delete(name);
      // Python writes to the app's files in place, and a worker must get them as they were built.
      return config.workers && isOfTheApp(name) ? file.then((bytes) => bytes.slice()) : file;
    },
  };
}
