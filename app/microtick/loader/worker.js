// The script of a worker with Python, microtick and the app's modules.
import { answerCalls } from "../workers/answer.js";
import { startPython } from "./python.js";

answerCalls(async ({ config, snapshot, files }) => {
  /** @param {Blob} blob */
  const read = async (blob) => new Uint8Array(await blob.arrayBuffer());
  /** @type {any} */
  const host = {};
  /** @type {Files} */
  const sent = {
    url: async (name) =>
      files[name] instanceof Blob ? URL.createObjectURL(files[name]) : files[name],
    bytes: (name) => read(files[name]),
    find: async (name) => files[name],
  };
  Object.assign(globalThis, { microtickHost: host });
  await startPython(config, sent, host, Promise.resolve(snapshot && read(snapshot)));
  return host;
});
