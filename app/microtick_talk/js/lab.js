// @ts-nocheck
// The page's side of the lab's workers. A flood of messages ends here, and never reaches Python.
import likeAPage from "../lab/recorder/js/like-a-page.js";

const ENTRY = "microtick_talk.lab.recorder.worker";
const START_MS = 60_000;
const MAX_MESSAGES = 10_000; // more than a recording can have

function parse(data) {
  try {
    return JSON.parse(data) ?? {};
  } catch {
    return {};
  }
}

function amend(events, mark, text) {
  const event = events.findLast((event) => event.type === "print" && event.text.includes(mark));
  if (event) event.text = event.text.replace(mark, () => text);
}

// One worker, for one program. Each method resolves, with JSON, whatever the worker does.
class Sandbox {
  #worker;
  #ready;
  #end = () => {};
  lastPrinted = "";

  constructor(language, worker) {
    const python = language === "python";
    this.#worker = Promise.resolve(worker);
    this.#ready = this.#ask(
      python && { call: `${ENTRY}.warm_up`, argument: `(${likeAPage})()` },
      START_MS,
      START_MS,
    );
  }

  // The worker says how long it has computed whenever it waits. Silence counts as computing.
  #ask(message, computingMs, wholeMs) {
    return new Promise((resolve) => {
      const events = [];
      let heard = 0;
      let over = false;
      const end = (ending, detail = null) => {
        if (over) return;
        over = true;
        clearTimeout(timer);
        clearTimeout(lastTimer);
        resolve(JSON.stringify({ events, ending, detail }));
        if (ending !== "done") this.close();
      };
      this.#end = end;
      let timer = setTimeout(end, computingMs, "timeout");
      const lastTimer = setTimeout(end, wholeMs, "waited");
      const listen = (worker) => {
        worker.onerror = (event) => {
          event.preventDefault();
          end("crash", event.message ?? "its script did not load");
        };
        worker.onmessage = ({ data }) => {
          if (over) return;
          if (++heard > MAX_MESSAGES) return end("flood");
          const event = parse(data);
          if (typeof event.computed === "number") {
            clearTimeout(timer);
            timer = setTimeout(end, computingMs - event.computed, "timeout");
          }
          if (Array.isArray(event.amended)) amend(events, ...event.amended);
          if (event.type === "print") this.lastPrinted = String(event.text);
          if (event.crashed) end("crash", String(event.crashed).slice(0, 300));
          if (typeof event.type === "string" && typeof event.t === "number") events.push(event);
          if (event.type === "done") end("done");
        };
        if (message) worker.postMessage(message);
      };
      this.#worker.then(listen, (error) => end("crash", error.message));
    });
  }

  started() {
    return this.#ready;
  }

  run(argument, computingMs, wholeMs) {
    return this.#ask({ call: `${ENTRY}.run`, argument }, computingMs, wholeMs);
  }

  // Unlike `close`, it is the end of a run, which keeps what it has recorded.
  stop() {
    this.#end("stopped");
  }

  close() {
    this.#end("closed");
    this.#worker.then(
      (worker) => worker.terminate(),
      () => {},
    );
  }
}

export const open = (language, worker) => new Sandbox(language, worker);
