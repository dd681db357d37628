// The page that main.py finds when it is prerendered: jsdom, with no network, no stored data, no
// layout and no frames. run_main.py drives it.

const MARK = "data-microtick-prerendered"; // loader/page/take-over.js reads both
const ROUTE = "data-microtick-route";
// Node has these too, but jsdom's nodes accept only its own.
const FROM_JSDOM = `Event EventTarget CustomEvent AbortController AbortSignal DOMException Blob File
  FormData navigator localStorage sessionStorage`.split(/\s+/);
const EVENT_METHODS = ["addEventListener", "removeEventListener", "dispatchEvent"];

/** @type {any} */
const node = globalThis;
const nothing = () => {};
/** A class whose objects take any of these calls, and do nothing. @param {string} methods */
const inert = (methods) =>
  class {
    constructor() {
      for (const name of [...methods.split(" "), ...EVENT_METHODS])
        Object.assign(this, { [name]: nothing });
    }
  };

/**
 * What jsdom lacks, or must not do here. A request is noted, and never answered.
 * @type {(requests: string[], errors: string[]) => Record<string, unknown>}
 */
function replacements(requests, errors) {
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

/** Writes what HTML would lose of `element` into its attributes or its text. @param {any} element */
function reflectState(element) {
  const { localName, type, value } = element;
  if (localName === "script") element.remove(); // it did not run when mounted, and would now
  if (localName === "option") element.toggleAttribute("selected", element.selected);
  if (localName === "textarea") element.textContent = value;
  if (localName === "input") {
    if (type === "checkbox" || type === "radio")
      element.toggleAttribute("checked", element.checked);
    else if (value !== element.defaultValue) element.setAttribute("value", value);
  }
}

/** Call before each serialization: the parser drops one line end here. @param {Element} root */
function keepFirstLineEnds(root) {
  for (const element of root.querySelectorAll("pre, textarea")) {
    element.normalize(); // a hole leaves empty text nodes
    const first = element.firstChild;
    if (first?.nodeName === "#text" && first.nodeValue?.startsWith("\n")) element.prepend("\n");
  }
}

/** Each element, named with its parent. The parser may add a tbody. @param {Element} root */
const outline = (root) =>
  [...root.querySelectorAll(":not(tbody)")].map(({ localName, parentElement }) => {
    const parent =
      parentElement?.localName === "tbody" ? parentElement.parentElement : parentElement;
    return `<${localName}> inside <${parent?.localName}>`;
  });

/** @type {(jsdom: string, folder: string, job: string) => object} */
export function openPage(jsdom, folder, job) {
  const { JSDOM, VirtualConsole } = node.require(jsdom);
  const { page, modules } = JSON.parse(job);
  /** @type {(html: string, options?: object) => any} */
  const parse = (html, options) =>
    new JSDOM(html, { url: "http://localhost/", virtualConsole: new VirtualConsole(), ...options });
  const { window } = parse(page);
  /** @type {Element[]} */
  const written = [...window.document.querySelectorAll("*")];
  /** @type {string[]} */
  const requests = [];
  /** @type {string[]} */
  const errors = [];

  const replaced = replacements(requests, errors);
  Object.assign(window, replaced);
  Object.assign(node, replaced);
  Object.assign(window.Element.prototype, { scrollIntoView: nothing, scrollTo: nothing });
  const text = Object.getOwnPropertyDescriptor(window.Node.prototype, "textContent") ?? {};
  Object.defineProperty(window.HTMLElement.prototype, "innerText", text);
  keepStylesWhole(window);
  makeGlobal(window);

  /**
   * The page as its author wrote it, with the content of each mount.
   * @param {(element: Element) => unknown} isMounted
   */
  function capture(isMounted) {
    const mounted = [...window.document.querySelectorAll("*")].filter((each) => isMounted(each));
    if (!mounted.length) return { problem: "main.py ended without a call of mount." };
    const route = window.history.state?.microtickRoute;
    const output = parse(page, { includeNodeLocations: true });
    const { document } = output.window;
    const places = [...document.querySelectorAll("*")];
    for (const element of mounted) element.setAttribute(MARK, "");
    for (const element of mounted.filter((each) => !each.parentElement?.closest(`[${MARK}]`))) {
      const place = places[written.indexOf(element)];
      const tag = `<${element.localName}>`;
      if (!place) return { problem: `main.py mounts on a ${tag} that is not in index.html.` };
      element.querySelectorAll("*").forEach(reflectState);
      keepFirstLineEnds(element);
      // For a visitor on another route, who sees this until Python has started.
      place.setAttribute(MARK, route === undefined ? "" : place.innerHTML);
      place.innerHTML = element.innerHTML;
      const parsed = outline(place);
      const moved = outline(element).find((pair, at) => pair !== parsed[at]);
      const line = output.nodeLocation(place)?.startLine ?? 1;
      if (moved)
        return {
          problem: `index.html, line ${line}: the view in this ${tag} has ${moved}, which HTML does not allow.`,
        };
    }
    if (route !== undefined) document.documentElement.setAttribute(ROUTE, route);
    keepFirstLineEnds(document.body);
    return { page: output.serialize() };
  }

  return {
    requests,
    errors,
    capture: (/** @type {any} */ isMounted) => JSON.stringify(capture(isMounted)),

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

    /** For Pyodide, which reads it now and then: 2 is SIGINT. @param {number} ms */
    interruptAfter(ms) {
      let end = Date.now() + ms;
      return {
        get 0() {
          if (Date.now() < end) return 0;
          end += ms;
          return 2;
        },
        set 0(_) {},
      };
    },
  };
}
