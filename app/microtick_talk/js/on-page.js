// Records one of the talk's own JavaScript programs on the page, where nothing could stop it.
import { Recorder } from "../lab/recorder/js/recorder.js";

/** `names` are further globals for the program. */
export function start(/** @type {string} */ source, /** @type {Record<string, unknown>} */ names) {
  /** @type {object[]} */
  const events = [];
  const recorder = new Recorder((event) => events.push(event), true);
  const own = {
    console: {
      log: (/** @type {unknown[]} */ ...values) =>
        recorder.note({ type: "print", text: values.join(" ") }),
    },
    work(/** @type {number} */ ms) {
      recorder.note({ type: "busy", ms });
      for (const end = performance.now() + ms; performance.now() < end; );
    },
    queueTask(/** @type {() => unknown} */ fn) {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = recorder.asTask(fn);
      port2.postMessage(0);
    },
    sleep: (/** @type {number} */ ms) =>
      new Promise((done) => {
        const resolve = () => done(undefined);
        recorder.globals.setTimeout(resolve, ms);
      }),
  };
  return {
    run() {
      recorder
        .run(source, { ...own, ...names })
        .catch((error) => recorder.note({ type: "error", message: String(error), line: null }));
    },
    note: (/** @type {string} */ type, /** @type {string} */ text) => recorder.note({ type, text }),
    isIdle: () => !recorder.waiting.size,
    stop() {
      recorder.note({ type: "done" });
      recorder.stop();
      return JSON.stringify(events);
    },
  };
}
