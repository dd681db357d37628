// The page's side of a worker. Sending no message cancels the running request.

/** @param {{startWorker: () => Promise<Worker>}} host */
export default function (host) {
  return {
    poolSize: Math.max(2, Math.min(4, navigator.hardwareConcurrency - 1)),
    canInterrupt: "Suspending" in WebAssembly,

    /**
     * `onResponse` gets each response, or a string if the worker has died.
     * @param {any} onResponse
     * @param {boolean} keepsState
     */
    open(onResponse, keepsState) {
      const call = `microtick.workers._worker_side.receive${keepsState ? "" : "_shared"}`;
      let closed = false;
      let began = 0;
      /** @param {unknown} response */
      const respond = (response) => closed || onResponse(response);
      const opening = host.startWorker().then((worker) => {
        worker.onerror = (event) => {
          if (!event.message) respond("its script did not load");
        };
        worker.onmessage = ({ data }) => {
          if (data === "began") {
            began = performance.now();
            return;
          }
          const response = typeof data === "string" ? JSON.parse(data).crashed : data;
          if (response) respond(response);
        };
        return worker;
      });
      opening.catch((error) => respond(error.message));
      return {
        /** For how long the function has run. It is 0 while Python starts and imports. */
        ranForMs: () => began && performance.now() - began,

        /** @param {unknown[]} [message] */
        send(message) {
          if (message) began = 0;
          structuredClone(message?.slice(2)); // so that the caller gets the error
          opening.then(
            (worker) => worker.postMessage({ call, argument: message }),
            () => {},
          );
        },
        close() {
          closed = true;
          opening.then(
            (worker) => worker.terminate(),
            () => {},
          );
          queueMicrotask(() => onResponse.destroy()); // it may be the caller
        },
      };
    },
  };
}
