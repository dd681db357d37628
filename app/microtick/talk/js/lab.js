// @ts-nocheck
// The page's side of the lab's workers. A flood of messages ends here, and never reaches Python.

const ENTRY = "microtick.talk.chapters.lab.worker";
const START_MS = 60_000;
const MAX_MESSAGES = 10_000; // more than a recording can have

function parse(data) {
  try {
    return JSON.parse(data) ?? {};
  } catch {
    return {};
  }
}

// One worker, for one program. Each method resolves, with JSON, whatever the worker does.
class Sandbox {
  #worker;
  #ready;
  #end = () => {};

  constructor(language) {
    const python = language === "python";
    this.#worker = python
      ? microtickHost.startWorker()
      : microtickHost.openWorker("talk/js/lab-worker.js");
    this.#ready = this.#ask(python && { call: `${ENTRY}.warm_up`, argument: "" }, START_MS);
  }

  #ask(message, limitMs) {
    return new Promise((resolve) => {
      const events = [];
      let heard = 0;
      let over = false;
      const end = (ending, detail = null) => {
        if (over) return;
        over = true;
        clearTimeout(timer);
        resolve(JSON.stringify({ events, ending, detail }));
        if (ending !== "done") this.close();
      };
      this.#end = end;
      const timer = setTimeout(end, limitMs, "timeout");
      const listen = (worker) => {
        worker.onerror = (event) => {
          event.preventDefault();
          end("crash", event.message ?? "its script did not load");
        };
        worker.onmessage = ({ data }) => {
          if (over) return;
          if (++heard > MAX_MESSAGES) return end("flood");
          const event = parse(data);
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

  run(argument, limitMs) {
    return this.#ask({ call: `${ENTRY}.run`, argument }, limitMs);
  }

  close() {
    this.#end("closed");
    this.#worker.then(
      (worker) => worker.terminate(),
      () => {},
    );
  }
}

export const open = (language) => new Sandbox(language);
