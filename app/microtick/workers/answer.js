/**
 * Answers a worker's messages. The first starts Python. Each later one is
 * `{ call: "module.function", argument }`, and that function gets the string and a `send`.
 * @param {(first: any) => Promise<{pyodide: {pyimport: (name: string) => any}, restored: boolean}>} start
 */
export function answerCalls(start) {
  /** @type {ReturnType<typeof start>} */
  let started;
  globalThis.onmessage = async ({ data }) => {
    try {
      started ??= start(data);
      const { pyodide, restored } = await started;
      if (!data.call) return postMessage(JSON.stringify({ started: true, restored }));
      const fn = pyodide.pyimport(data.call);
      try {
        fn(data.argument, (/** @type {unknown} */ message) => postMessage(message));
      } finally {
        fn.destroy();
      }
    } catch (error) {
      postMessage(JSON.stringify({ crashed: error instanceof Error ? error.message : `${error}` }));
    }
  };
}
