// The JavaScript side of the router. Back and Forward restore the scroll by themselves, since a
// route is rendered in the microtask after `popstate`.

/** @param {(address: string) => void} onChange */
export default function (onChange) {
  let address = "/";
  let isNew = false;

  // A fragment that is no path, such as #notes, is a place within the present route.
  function syncAddress() {
    const { hash } = location;
    const known = history.state?.microtickRoute;
    const next = hash.startsWith("#/") ? hash.slice(1) : (known ?? (hash ? address : "/"));
    if (known === undefined) history.replaceState({ ...history.state, microtickRoute: next }, "");
    if (next === address) return false;
    [address, isNew] = [next, known === undefined];
    return true;
  }

  // Safari throws past 100 writes of the history in 10 s, and Chromium drops those past 200. So
  // past 50, the address bar is written four times a second. The app sees each change at once.
  const [PERIOD_MS, FREE_WRITES, SLOW_WRITE_MS] = [10_000, 50, 250];
  /** When each recent write was made. @type {number[]} */
  let writes = [];
  /** @type {{url: URL, replace: boolean, timer: number} | undefined} */
  let pending;

  /** @type {(url: URL, replace: boolean) => void} */
  function write(url, replace) {
    writes.push(performance.now());
    history[replace ? "replaceState" : "pushState"]({ microtickRoute: url.hash.slice(1) }, "", url);
  }

  function takePending() {
    const taken = pending;
    clearTimeout(taken?.timer);
    pending = undefined;
    return taken;
  }

  function writePending() {
    const taken = takePending();
    if (taken) write(taken.url, taken.replace);
  }

  syncAddress();
  addEventListener("pagehide", writePending);
  addEventListener("popstate", () => {
    takePending();
    if (syncAddress()) onChange(address);
  });

  return {
    address: () => address,

    /** @type {(to: string, replace: boolean) => void} */
    go(to, replace) {
      // The URL parser would drop tabs, line ends and the spaces at the end.
      const url = new URL(`#${to.replace(/[^!-\uffff]/g, encodeURIComponent)}`, location.href);
      if (url.hash === (pending?.url ?? location).hash) return;
      writes = writes.filter((time) => time > performance.now() - PERIOD_MS);
      if (pending) Object.assign(pending, { url, replace: replace && pending.replace });
      else if (writes.length < FREE_WRITES) write(url, replace);
      else pending = { url, replace, timer: setTimeout(writePending, SLOW_WRITE_MS) };
      if (url.hash.slice(1) === address) return;
      [address, isNew] = [url.hash.slice(1), true];
      onChange(address);
    },

    /** As a new page would: start at the top, and have a screen reader read its heading. @param {Node[]} nodes */
    resetFocusAndScroll(nodes) {
      const elements = nodes.filter((node) => node instanceof HTMLElement);
      /** @type {(selector: string) => any} */
      const find = (selector) =>
        elements
          .map((top) => (top.matches(selector) ? top : top.querySelector(selector)))
          .find(Boolean);
      // A link that is still there, as in a layout, is a better place than just any element.
      const any = document.activeElement === document.body ? elements[0] : undefined;
      const target = find("[autofocus]") ?? find("h1, h2") ?? any;
      if (target && target.tabIndex < 0) {
        target.tabIndex = -1;
        target.style.outline = "none"; // it is no control
      }
      target?.focus({ preventScroll: true });
      if (!isNew) return;
      for (let box = elements[0]?.parentElement; box; box = box.parentElement) box.scrollTop = 0;
      scrollTo(0, 0);
    },
  };
}
