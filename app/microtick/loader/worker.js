// The script of a worker with Python, microtick and the app's modules.
import { answerCalls } from "../workers/answer.js";
import { resolveAgainst } from "../workers/relative-urls.js";
import { startPython } from "./python/start.js";

/**
 * In a page from file://, WebKit lets a worker import a data: URL, and no blob: URL.
 * @type {(name: string, script: ArrayBuffer) => string}
 */
function urlOf(name, script) {
  const source = `${new TextDecoder().decode(script)}\n//# sourceURL=${name}`;
  return `data:text/javascript,${encodeURIComponent(source)}`;
}

answerCalls(async ({ config, snapshot, files, base, port }) => {
  resolveAgainst(base, port);
  /** @type {any} */
  const host = {};
  /** @type {Omit<Files, "find">} */
  const sent = {
    url: async (name) => (typeof files[name] === "string" ? files[name] : urlOf(name, files[name])),
    bytes: async (name) => new Uint8Array(files[name]),
  };
  Object.assign(globalThis, { microtickHost: host });
  await startPython(config, sent, host, Promise.resolve(snapshot && new Uint8Array(snapshot)));
  return host;
});
