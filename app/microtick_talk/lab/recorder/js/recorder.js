// Records a JavaScript program on the real event loop, in the events that Python's recorder gives.
//
// No engine tells when a promise's callback joins the microtask queue. So each event queues a marker
// of its own, and the last marker to run before a callback shows when that was queued. Markers are
// microtasks that queue nothing, so the program's own keep their order.
import { HOOKS, instrument } from "./instrument.js";

const FILE = "program.js";
// As in events.py.
const MAX_EVENTS = 5000;
const LONGEST_STRETCH = 200;
const SHORTEST_STRETCH = 12;
const THIS_IN_TIMER =
  "In a timer’s callback, “this” is the global object, as in any browser. In Node it is a Timeout object.";
const real = {
  promiseThen: Promise.prototype.then,
  promiseFinally: Promise.prototype.finally,
  queueMicrotask: globalThis.queueMicrotask.bind(globalThis),
};

/**
 * @typedef {{type: string} & Record<string, unknown>} TraceEvent
 * @typedef {{name: string, line: number, paused: boolean, generator: boolean, job?: number}} Frame
 */

/** The line of the program that an error came from. @param {any} error */
export function lineOf(error) {
  return error?.loc?.line ?? (Number(String(error?.stack).match(/program\.js:(\d+)/)?.[1]) || null);
}

/** @param {unknown} fn */
const isNative = (fn) => typeof fn === "function" && String(fn).includes("[native code]");

export class Recorder {
  /** Timers and frames that are yet to run. @type {Set<number>} */
  waiting = new Set();
  /** Counts all that happens, so that a caller can tell when it has gone quiet. */
  activity = 0;
  /** Milliseconds, in the callbacks that have ended. */
  computed = 0;
  /** Called for a name that is Node's, or whose work cannot be followed. `asks` is for `typeof`.
   * @type {(name: string, line: number, asks: boolean) => void} */
  onForeign = () => {};
  /** Called as an error leaves the top level or a callback, before any microtask runs.
   * @type {(error: unknown) => void} */
  onUncaught = () => {};
  /** Whether no other code uses promises here. Only then is each adoption the program's. */
  isAlone = false;
  #since = 0;
  /** @type {Frame[]} */
  #stack = [];
  #began = performance.now();
  #emitted = 0;
  #room = MAX_EVENTS;
  /** Lines, calls and returns since any other event. */
  #stretch = 0;
  #longestStretch = LONGEST_STRETCH;
  #folded = false;
  /** The lines that a computing loop has reached since the last event, and how many they are. */
  #turns = new Int32Array(LONGEST_STRETCH + 1);
  #turnCount = 0;
  #lastTime = 0;
  #inTimer = false;
  #markersRun = 0;
  #jobs = 0;
  /** What is running: a job's number, null for a call from the browser. @type {number | null | undefined} */
  #current;
  #endsWithStack = false;
  #timers = new Map();
  /** @type {number[]} */
  #ofOneMs = [];
  #noticed = new Set();
  #emit;
  #tracing;

  /**
   * @param {(event: TraceEvent) => void} emit
   * @param {boolean} tracing
   */
  constructor(emit, tracing) {
    this.#emit = emit;
    this.#tracing = tracing;
    /** The scheduling functions, as the program must get them. @type {Record<string, any>} */
    this.globals = {
      ...this.#cancellable("setTimeout", "clearTimeout", "timeout", "timer"),
      ...this.#cancellable("setInterval", "clearInterval", "interval", "timer"),
      ...this.#cancellable("requestAnimationFrame", "cancelAnimationFrame", "frame", "frame"),
      queueMicrotask: (/** @type {Function} */ fn) => {
        if (typeof fn !== "function")
          throw new TypeError(`queueMicrotask needs a function, not ${fn}`);
        const job = this.#schedule("microtask", "microtask", fn.name || "arrow function");
        real.queueMicrotask(() => this.#runCallback(job, () => fn()));
      },
    };
  }

  /** An event that is kept even when the trace is full. @param {TraceEvent} event */
  note(event) {
    this.#traceTurns();
    if (this.#folded) {
      this.#folded = false;
      this.#room -= this.#stack.length;
      this.note({ type: "unfold", stack: this.#stack.map(({ name, line }) => [name, line]) });
    }
    this.#stretch = 0;
    this.#room--;
    this.activity++;
    this.#lastTime = /** @type {number | undefined} */ (event.t) ?? performance.now() - this.#began;
    this.#emit({ ...event, t: this.#lastTime });
    const count = ++this.#emitted;
    if (this.#tracing) {
      real.queueMicrotask(() => {
        this.#markersRun = count;
      });
    }
  }

  /** Say where the run may differ from Node's. @type {(text: string, line?: number) => void} */
  notice = (text, line = this.#stack.at(-1)?.line) => {
    if (this.#noticed.has(text)) return;
    this.#noticed.add(text);
    this.note({
      type: "notice",
      message: line ? `Line ${line}: ${text}` : text,
      line: line ?? null,
    });
  };

  /**
   * For a scheduling function of the caller's own: records that `fn` has joined a task queue, and
   * returns what that task must call.
   * @param {() => unknown} fn
   */
  asTask(fn) {
    const job = this.#schedule("task", "task", fn.name || "arrow function");
    this.waiting.add(job);
    return () => {
      this.waiting.delete(job);
      this.#run(job, fn);
    };
  }

  /** @param {TraceEvent} event */
  #trace(event) {
    if (!this.#tracing) return;
    this.#tracing = this.#room > 0;
    this.note(this.#tracing ? event : { type: "cut" });
  }

  /** A line, a call or a return. A long stretch of them is folded. @param {TraceEvent} event */
  #step(event) {
    this.#traceTurns();
    if (this.#folded || !this.#tracing) return;
    const stretch = this.#stretch + 1;
    const folds = stretch > this.#longestStretch;
    this.#trace(folds ? { type: "fold", t: event.t } : event);
    this.#stretch = stretch;
    this.#folded = folds && this.#tracing;
    if (folds) this.#longestStretch = Math.max(SHORTEST_STRETCH, this.#longestStretch >> 1);
  }

  #traceTurns() {
    if (!this.#turnCount) return;
    const lines = this.#turns.slice(0, this.#turnCount);
    this.#turnCount = 0;
    for (const line of lines) this.#step({ type: "line", line, t: this.#lastTime });
  }

  /** @type {(kind: string, place: string, name: string | null, delay?: number | null, line?: number) => number} */
  #schedule = (kind, place, name, delay = null, line = this.#stack.at(-1)?.line) => {
    const job = this.#jobs++;
    this.#trace({ type: "schedule", job, kind, place, name, line: line ?? null, delay });
    return job;
  };

  /** @type {(job: number | null, about?: object) => void} */
  #begin(job, about) {
    this.activity++;
    this.#current = job;
    this.#since = performance.now();
    this.#trace({ type: "start", job, ...about, queued_after: this.#markersRun });
  }

  #end() {
    this.#trace({ type: "end", job: this.#current });
    this.computed += performance.now() - this.#since;
    this.#current = undefined;
    this.#endsWithStack = this.#inTimer = false;
  }

  /** @type {(job: number, run: () => unknown) => unknown} */
  #run = (job, run) => {
    this.#begin(job);
    try {
      return run();
    } finally {
      this.#end();
    }
  };

  /** Unlike a promise's callback, it has nobody to catch its error.
   * @type {(job: number, run: () => unknown) => void} */
  #runCallback = (job, run) => {
    this.#run(job, () => {
      try {
        run();
      } catch (error) {
        throw this.#hooks.uncaught(error);
      }
    });
  };

  /** @type {(start: string, stop: string, kind: string, place: string) => Record<string, Function>} */
  #cancellable(start, stop, kind, place) {
    const [realStart, realStop] = [start, stop].map((name) => Reflect.get(globalThis, name));
    if (!realStart) return {};
    // Either clear function ends either kind of timer.
    const jobs = place === "timer" ? this.#timers : new Map();
    return {
      [start]: (/** @type {Function} */ fn, /** @type {any[]} */ ...rest) => {
        if (typeof fn !== "function") throw new TypeError(`${start} needs a function, not ${fn}`);
        const delay = place === "timer" ? Math.max(0, rest[0] | 0) : null;
        const job = this.#schedule(kind, place, fn.name || "arrow function", delay);
        if (delay === 1) this.#ofOneMs.push(job);
        if (delay === 0 && this.#ofOneMs.some((other) => this.waiting.has(other))) {
          this.#ofOneMs = [];
          this.notice(
            "Node takes a delay of 0 as 1 ms. A browser does not, so the order may differ.",
          );
        }
        const fire = (/** @type {unknown[]} */ ...values) => {
          if (kind !== "interval") this.waiting.delete(job);
          this.#inTimer = place === "timer";
          this.#runCallback(job, () => fn.apply(this.#inTimer ? globalThis : undefined, values));
        };
        const id = realStart(fire, ...rest);
        jobs.set(id, job);
        this.waiting.add(job);
        return id;
      },
      [stop]: (/** @type {number} */ id) => {
        if (this.waiting.delete(jobs.get(id))) this.#trace({ type: "cancel", job: jobs.get(id) });
        realStop(id);
      },
    };
  }

  /** @type {(frame: Frame, resumed: boolean) => void} */
  #enter(frame, resumed) {
    if (this.#current === undefined) {
      // The engine's own microtasks resume async generators, and call a thenable's `then`.
      const kind = resumed || frame.generator ? "await" : frame.name === "then" && "adopt";
      if (frame.job !== undefined) this.#begin(frame.job);
      else this.#begin(null, kind ? { kind, name: frame.name } : {});
      this.#endsWithStack = true;
    }
    frame.paused = false;
    frame.job = undefined;
    this.#stack.push(frame);
    this.#step({ type: "call", name: frame.name, line: frame.line, resumed });
  }

  /** @type {(frame: Frame, how: "returns" | "awaits" | "yields") => void} */
  #exit(frame, how) {
    if (frame.paused) this.#enter(frame, true); // by an error, which passes no other hook
    frame.paused = true;
    this.#stack.pop();
    this.#step({ type: "return", suspended: how !== "returns" });
    if (how === "awaits")
      frame.job = this.#schedule("await", "promise", frame.name, null, frame.line);
    if (this.#endsWithStack && !this.#stack.length) this.#end();
  }

  /** What the instrumented program calls. */
  #hooks = {
    /** @type {(name: string, line: number, asks: boolean) => void} */
    foreign: (name, line, asks) => this.onForeign(name, line, asks),
    /** @type {(error: unknown) => unknown} */
    uncaught: (error) => {
      this.onUncaught(error);
      return error;
    },
    /** @type {(fn: Function, name: string) => Function} */
    named: (fn, name) => Object.defineProperty(fn, "name", { value: name }),
    /** @type {(value: unknown) => unknown} */
    self: (value) => {
      if (this.#inTimer && value === globalThis && this.#stack.length === 1)
        this.notice(THIS_IN_TIMER);
      return value;
    },
    /** @type {(name: string, line: number, generator: boolean) => Frame} */
    call: (name, line, generator) => {
      const frame = { name, line, paused: false, generator };
      this.#enter(frame, false);
      return frame;
    },
    /** @type {(frame: Frame, line: number) => void} */
    line: (frame, line) => {
      if (frame.paused) this.#enter(frame, true);
      frame.line = line;
      if (this.#tracing && !this.#folded) this.#step({ type: "line", line });
    },
    /** For a line in a loop that only computes. A call in such a loop, even one that is no longer
     * made, slows it down five times in V8. So this calls nothing, and the next event traces it.
     * @type {(frame: Frame, line: number) => void} */
    turn: (frame, line) => {
      frame.line = line;
      if (!this.#folded && this.#turnCount <= LONGEST_STRETCH)
        this.#turns[this.#turnCount++] = line;
    },
    /** @type {(line: number, value: unknown) => unknown} */
    at: (line, value) => {
      const frame = this.#stack.at(-1);
      if (frame && frame.line !== line) this.#hooks.line(frame, line);
      return value;
    },
    /** For `for await`, which calls its iterator and only then pauses.
     * @type {(frame: Frame, line: number, iterable: any) => unknown} */
    iterate: (frame, line, iterable) => {
      const key = iterable?.[Symbol.asyncIterator] ? Symbol.asyncIterator : Symbol.iterator;
      if (!iterable?.[key]) throw new TypeError("for await needs an iterable");
      const iterator = iterable[key]();
      const pausing = (/** @type {string} */ method) => () => {
        this.#hooks.line(frame, line);
        return this.#hooks.pause(frame, iterator[method]());
      };
      return {
        [key]: () => ({ next: pausing("next"), return: iterator.return && pausing("return") }),
      };
    },
    /** @type {(frame: Frame) => void} */
    leave: (frame) => this.#exit(frame, "returns"),
    /** @type {(frame: Frame, value: unknown) => unknown} */
    pause: (frame, value) => {
      this.#exit(frame, "awaits");
      return value;
    },
    /** @type {(frame: Frame, value: unknown) => unknown} */
    yield: (frame, value) => {
      this.#exit(frame, "yields");
      return value;
    },
    /** @type {(frame: Frame, value: unknown) => unknown} */
    resume: (frame, value) => {
      this.#enter(frame, true);
      return value;
    },
  };

  #watchPromises() {
    const recorder = this;
    /** @type {{then: (this: Promise<unknown>, ...handlers: any[]) => any}} */
    const promises = Promise.prototype;
    /** `finally` calls `then` with functions of the engine's. @type {Function | undefined} */
    let inFinally;
    Promise.prototype.finally = function (fn) {
      inFinally = typeof fn === "function" ? fn : undefined;
      try {
        return real.promiseFinally.call(this, fn);
      } finally {
        inFinally = undefined;
      }
    };
    // biome-ignore lint/suspicious/noThenProperty: it is the promises' own `then` that is watched
    promises.then = function (onFulfilled, onRejected) {
      // The engine adopts a promise in a microtask of its own, which calls `then` with its functions.
      const isIdle = recorder.isAlone && recorder.#current === undefined;
      const adopts = isIdle && isNative(onFulfilled) && isNative(onRejected);
      if (!recorder.#stack.length && !adopts)
        return real.promiseThen.call(this, onFulfilled, onRejected);
      if (adopts) recorder.#begin(null, { kind: "adopt", name: null });
      const first = [onFulfilled, onRejected].find((fn) => typeof fn === "function");
      const given = inFinally ?? first;
      const name = given && !isNative(given) ? given.name || "arrow function" : null;
      const isFinally = Boolean(inFinally);
      const job = recorder.#schedule(name ? "then" : "follow", "promise", name);
      if (adopts) recorder.#end();
      /** @type {(fn: unknown, otherwise: Function) => (value: unknown) => unknown} */
      const react = (fn, otherwise) => (value) =>
        recorder.#run(job, () => {
          if (name && !isFinally && fn !== first)
            recorder.#trace({ type: "skip", rejected: otherwise === throwOn });
          return (typeof fn === "function" ? fn : otherwise)(value);
        });
      const passOn = (/** @type {unknown} */ value) => value;
      const throwOn = (/** @type {unknown} */ reason) => {
        throw reason;
      };
      return real.promiseThen.call(this, react(onFulfilled, passOn), react(onRejected, throwOn));
    };
  }

  /**
   * Run `source` now. The promise is that of its top level, which may await.
   * @type {(source: string, names?: Record<string, unknown>) => Promise<unknown>}
   */
  run(source, names = {}) {
    const given = { ...this.globals, ...names, [HOOKS]: this.#hooks };
    const body = instrument(source);
    // The inner function lets the program declare any of the given names itself.
    const wrapped = `((${Object.keys(given)}) => async function () {${body}\n})\n//# sourceURL=${FILE}`;
    // biome-ignore lint/security/noGlobalEval: running the visitor's program is the purpose
    const program = globalThis.eval(wrapped)(...Object.values(given));
    this.#began = performance.now();
    this.#watchPromises();
    const script = this.#schedule("script", "task", null);
    return /** @type {Promise<unknown>} */ (this.#run(script, () => program.call({})));
  }

  stop() {
    this.#tracing = false;
    // biome-ignore lint/suspicious/noThenProperty: the promises' own `then` is put back
    Promise.prototype.then = real.promiseThen;
    Promise.prototype.finally = real.promiseFinally;
  }
}
