/**
 * Answers a worker's messages. The first starts Python. Each later one is
 * `{ call: "module.function", argument }`, and that function gets the string and a `send`.
 * @param {(first: any) => Promise<{pyimport: (name: string) => any}>} start
 */
export function answerCalls(start) {
  /** @type {ReturnType<typeof start>} */
  let started;
  globalThis.onmessage = async ({ data }) => {
    try {
      started ??= start(data);
      const python = await started;
      if (!data.call) return postMessage(JSON.stringify({ started: true }));
      const fn = python.pyimport(data.call);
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
