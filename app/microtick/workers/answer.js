import { keepBytesOfBlobs } from "./blobs.js";

/**
 * Answers a worker's messages. The first starts Python. Each later one is
 * `{ call: "module.function", argument }`, and that function gets the argument and a `send`.
 * @param {(first: any) => Promise<{pyodide: any, restored: boolean}>} start
 */
export function answerCalls(start) {
  /** @type {ReturnType<typeof start>} */
  let started;
  /** @param {unknown} error */
  const crashed = (error) =>
    postMessage(JSON.stringify({ crashed: error instanceof Error ? error.message : `${error}` }));
  globalThis.onmessage = async ({ data }) => {
    try {
      started ??= start(data);
      const { pyodide, restored } = await started;
      if (!data.call) {
        pyodide._api.on_fatal = crashed;
        return postMessage(JSON.stringify({ started: true, restored }));
      }
      if (data.bytesOfBlobs) keepBytesOfBlobs(data.argument, data.bytesOfBlobs);
      const fn = pyodide.pyimport(data.call);
      try {
        fn(data.argument, (/** @type {unknown} */ message) => postMessage(message));
      } finally {
        fn.destroy();
      }
    } catch (error) {
      crashed(error);
    }
  };
}
