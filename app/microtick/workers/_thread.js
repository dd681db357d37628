// The page's end of a worker. A request is a parcel, or nothing to cancel the one that runs.

/** @param {{startWorker: () => Promise<Worker>}} host */
export default function (host) {
  const CALL = "microtick.workers._worker_side.receive";
  return {
    poolSize: Math.max(2, Math.min(4, navigator.hardwareConcurrency - 1)),
    canInterrupt: "Suspending" in WebAssembly,

    /** `hear` gets each answer, or a text if the worker has died. @param {any} hear */
    open(hear) {
      let closed = false;
      /** @param {unknown} answer */
      const tell = (answer) => closed || hear(answer);
      const opening = host.startWorker().then((worker) => {
        worker.onerror = (event) => {
          if (!event.message) tell("its script did not load");
        };
        worker.onmessage = ({ data }) => {
          const answer = typeof data === "string" ? JSON.parse(data).crashed : data;
          if (answer) tell(answer);
        };
        return worker;
      });
      opening.catch((error) => tell(error.message));
      return {
        /** @param {unknown[]} [parcel] */
        send(parcel) {
          structuredClone(parcel?.slice(1)); // so that the caller gets the error
          opening.then(
            (worker) => worker.postMessage({ call: CALL, argument: parcel }),
            () => {},
          );
        },
        close() {
          closed = true;
          opening.then(
            (worker) => worker.terminate(),
            () => {},
          );
          queueMicrotask(() => hear.destroy()); // it may be the caller
        },
      };
    },
  };
}
