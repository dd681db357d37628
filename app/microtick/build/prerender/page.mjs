// The page that main.py finds when it is prerendered: jsdom, with no network, no stored data, no
// layout and no frames. run_main.py drives it.

import { capture } from "./capture.mjs";

// Node has these too, but jsdom's nodes accept only its own.
const FROM_JSDOM = `Event EventTarget CustomEvent AbortController AbortSignal DOMException Blob File
  FormData navigator localStorage sessionStorage`.split(/\s+/);
const EVENT_METHODS = ["addEventListener", "removeEventListener", "dispatchEvent"];

/** @type {any} */
const node = globalThis;
const nothing = () => {};

/**
 * What jsdom lacks, or must not do here. A request is noted, and never answered.
 * @type {(window: any, requests: string[], errors: string[]) => Record<string, unknown>}
 */
function replacements(window, requests, errors) {
  /** A class whose objects take any of these calls, and do nothing. @param {string} methods */
  const inert = (methods) =>
    class extends window.EventTarget {
      constructor() {
        super();
        for (const name of methods.split(" ")) Object.assign(this, { [name]: nothing });
      }
    };
  /** @param {any} address */
  const request = (address) => {
    requests.push(String(address.url ?? address));
    return new Promise(nothing);
  };
  const Observer = inert("observe unobserve disconnect");
  const Connection = inert("send close postMessage terminate");
  const Query = inert("addListener removeListener");
  return {
    fetch: request,
    XMLHttpRequest: class extends inert("setRequestHeader overrideMimeType send abort") {
      /** @type {(method: string, address: string, isAsync?: boolean) => void} */
      open(_method, address, isAsync = true) {
        if (!isAsync) throw new Error(`the build uses no network, and cannot ask for ${address}`);
        request(address);
      }
    },
    WebSocket: Connection,
    EventSource: Connection,
    Worker: Connection,
    BroadcastChannel: Connection,
    IntersectionObserver: Observer,
    ResizeObserver: Observer,
    matchMedia: (/** @type {string} */ media) =>
      Object.assign(new Query(), { media, matches: false }),
    requestAnimationFrame: () => 0,
    cancelAnimationFrame: nothing,
    scrollTo: nothing,
    CSS: { supports: () => false },
    SVGAnimationElement: class {},
    reportError: (/** @type {any} */ error) => errors.push(String(error?.message ?? error)),
  };
}

/** Makes the names of `window` global, as they are in a page. @param {any} window */
function makeGlobal(window) {
  const names = Object.getOwnPropertyNames(window).filter((name) => !(name in node));
  for (const name of [...names, ...FROM_JSDOM]) {
    const get = () => window[name];
    const set = (/** @type {unknown} */ value) => Reflect.set(window, name, value);
    Object.defineProperty(node, name, { get, set, configurable: true });
  }
  for (const name of EVENT_METHODS) node[name] = window[name].bind(window);
  // By these, jsdom takes globalThis for the window.
  for (const key of Object.getOwnPropertySymbols(window)) node[key] ??= window[key];
}

/** jsdom would drop each declaration that it does not know. @param {any} window */
function keepStylesWhole(window) {
  for (const { prototype } of [window.HTMLElement, window.SVGElement]) {
    const styleOf = Object.getOwnPropertyDescriptor(prototype, "style")?.get;
    Object.defineProperty(prototype, "style", {
      get() {
        return new Proxy(styleOf?.call(this), {
          set: (style, name, value) => {
            if (name !== "cssText") return Reflect.set(style, name, value);
            this.setAttribute("style", value);
            return true;
          },
        });
      },
    });
  }
}

/** Python's clock is `Date.now`. @param {number} ms */
function shiftClock(ms) {
  const { now } = Date;
  Date.now = () => now() + ms;
  node.Date = new Proxy(Date, {
    construct: (kind, args, as) => Reflect.construct(kind, args.length ? args : [Date.now()], as),
    apply: () => String(new Date()),
  });
}

/** @param {any} window */
function noteListeners({ EventTarget: { prototype } }) {
  /** @type {Map<unknown, Set<string>>} */
  const types = new Map();
  const { addEventListener } = prototype;
  /** @type {(type: string, ...rest: unknown[]) => void} */
  prototype.addEventListener = function (type, ...rest) {
    types.set(this, (types.get(this) ?? new Set()).add(type));
    addEventListener.call(this, type, ...rest);
  };
  return types;
}

const cpuMs = () => node.process.cpuUsage().user / 1000;

/** @type {(jsdom: string, folder: string, job: string) => object} */
export function openPage(jsdom, folder, job) {
  const { JSDOM, VirtualConsole } = node.require(jsdom);
  const { page, modules, limits, url, language, device, clockShiftMs } = JSON.parse(job);
  shiftClock(clockShiftMs);
  /** What jsdom has said that it cannot do. @type {string[]} */
  const unsupported = [];
  const virtualConsole = new VirtualConsole();
  virtualConsole.on("jsdomError", (/** @type {any} */ error) => {
    if (error.type === "not implemented") unsupported.push(error.message);
  });
  // With node locations, jsdom reads a <noscript> as text, as a browser that runs scripts does.
  const parse = () => new JSDOM(page, { url, virtualConsole, includeNodeLocations: true });
  const { window } = parse();
  for (const [name, value] of Object.entries({ language, languages: [language], ...device }))
    Object.defineProperty(name in window ? window : window.navigator, name, { value });
  const listenedFor = noteListeners(window);
  /** @type {Element[]} */
  const written = [...window.document.querySelectorAll("*")];
  /** @type {string[]} */
  const requests = [];
  /** @type {string[]} */
  const errors = [];

  const replaced = replacements(window, requests, errors);
  Object.assign(window, replaced);
  Object.assign(node, replaced);
  Object.assign(window.Element.prototype, { scrollIntoView: nothing, scrollTo: nothing });
  const text = Object.getOwnPropertyDescriptor(window.Node.prototype, "textContent") ?? {};
  Object.defineProperty(window.HTMLElement.prototype, "innerText", text);
  keepStylesWhole(window);
  makeGlobal(window);
  const idleAtFirst = node.performance.eventLoopUtilization().idle;

  return {
    requests,
    errors,
    unsupported,

    /** @type {(dom: any) => string} */
    capture: (dom) => JSON.stringify(capture({ window, written, listenedFor, dom }, parse())),

    /** For a main.py that awaits what never comes. */
    hasWaitedTooLong() {
      const waited = node.performance.eventLoopUtilization().idle - idleAtFirst;
      return waited > (requests.length ? limits.idleAfterRequest : limits.idle);
    },

    /** What the loader gives the library in a real page. */
    host: {
      moduleNames: modules,
      importModule: (/** @type {string} */ name) =>
        node.importFile(`${folder}/${modules.indexOf(name)}.mjs`),
      startWorker() {
        requests.push("a worker");
        return new Promise(nothing);
      },
    },

    /** For Pyodide, which reads it now and then: 2 is SIGINT. */
    interrupts() {
      let reads = 0;
      let end = cpuMs() + limits.cpu;
      return {
        get 0() {
          if (reads++ % 64 || cpuMs() < end) return 0;
          end += limits.cpu;
          return 2;
        },
        set 0(_) {},
      };
    },
  };
}
