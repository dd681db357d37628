// @ts-nocheck
// The far side of microtick.loop. Python keeps the callbacks and the values, and this side only
// numbers: `run(job)`, `settled(id, ok, value)` and `flush()` are the only proxies, and live for good.
export default function (run, settled, flush) {
  const fulfilled = Promise.resolve();
  const runFlush = () => flush();
  const pending = new Map(); // promise id -> { promise, resolve }
  const cancellers = new Map(); // job -> function, for timers and frames

  // Node has setImmediate, and an open MessagePort would keep it alive.
  const later = globalThis.process?.versions?.node ? globalThis.setImmediate : messageTasks();

  function messageTasks() {
    const { port1, port2 } = new MessageChannel();
    const waiting = new Map();
    let next = 0;
    port1.onmessage = ({ data }) => {
      const fn = waiting.get(data);
      waiting.delete(data);
      fn();
    };
    return (fn) => {
      waiting.set(next, fn);
      port2.postMessage(next++);
    };
  }

  function once(job, start, stop) {
    const handle = start((time) => {
      cancellers.delete(job);
      run(job, time);
    });
    cancellers.set(job, () => stop(handle));
  }

  function pythonError(traceback) {
    const error = new Error(traceback);
    error.name = "PythonError";
    error.stack = `PythonError: ${traceback}`;
    return error;
  }

  return {
    hasFrames: typeof requestAnimationFrame === "function",
    flush: () => void fulfilled.then(runFlush), // a microtask too, and a cheaper one
    microtask: (job) => queueMicrotask(() => run(job)),
    task: (job) => void later(() => run(job)),
    timeout: (job, ms) => once(job, (fire) => setTimeout(fire, ms), clearTimeout),
    frame: (job) => once(job, requestAnimationFrame, cancelAnimationFrame),

    interval(job, ms) {
      const handle = setInterval(() => run(job), ms);
      cancellers.set(job, () => clearInterval(handle));
    },

    cancel(job) {
      cancellers.get(job)?.();
      cancellers.delete(job);
    },

    // A task queued by a frame callback runs once that frame is drawn. A hidden tab draws none,
    // and nor does a throttled frame, for which two timers give up: one could be overdue already.
    painted(job) {
      const page = globalThis.document;
      if (!page || page.hidden) return void later(() => run(job));
      const done = () => {
        cancelAnimationFrame(frame);
        clearTimeout(timer);
        page.removeEventListener("visibilitychange", done);
        later(() => run(job));
      };
      const frame = requestAnimationFrame(done);
      let timer = setTimeout(() => {
        timer = setTimeout(done, 500);
      }, 500);
      page.addEventListener("visibilitychange", done);
    },

    // Which way a promise went is Python's to know, so all settled ones are alike here.
    afterSettled: (job) => void fulfilled.then(() => run(job)),

    afterPending(id, job) {
      let entry = pending.get(id);
      if (!entry) {
        entry = {};
        entry.promise = new Promise((resolve) => {
          entry.resolve = resolve;
        });
        pending.set(id, entry);
      }
      const react = () => run(job);
      entry.promise.then(react, react);
    },

    settle(id) {
      pending.get(id)?.resolve?.();
      pending.delete(id);
    },

    forget: (id) => void pending.delete(id),

    // The API's promise never crosses the bridge, where it would turn into a future. Its first
    // reaction tells Python the outcome, and Python's own reactions hang on it behind that one.
    call(id, target, method, args) {
      if (typeof target?.[method] !== "function") return false;
      const promise = Promise.resolve(target[method](...(args ?? [])));
      pending.set(id, { promise });
      promise.then(
        (value) => settled(id, true, value ?? undefined),
        (reason) => settled(id, false, reason ?? undefined),
      );
      return true;
    },

    report(traceback) {
      (globalThis.reportError ?? console.error)(pythonError(traceback));
    },

    reportRejection(traceback) {
      if (globalThis.reportError) Promise.reject(pythonError(traceback));
      else console.error(pythonError(`Unhandled rejection\n${traceback}`));
    },
  };
}
