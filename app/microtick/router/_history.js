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

  syncAddress();
  addEventListener("popstate", () => syncAddress() && onChange(address));

  return {
    address: () => address,

    /** @type {(to: string, replace: boolean) => void} */
    go(to, replace) {
      // The URL parser would drop tabs, line ends and the spaces at the end.
      const url = new URL(`#${to.replace(/[^!-\uffff]/g, encodeURIComponent)}`, location.href);
      if (url.hash === location.hash) return;
      history[replace ? "replaceState" : "pushState"](null, "", url);
      if (syncAddress()) onChange(address);
    },

    /** As a new page would: start at the top, and have a screen reader read its heading. @param {Node[]} nodes */
    resetFocusAndScroll(nodes) {
      const elements = nodes.filter((node) => node instanceof HTMLElement);
      /** @type {(selector: string) => any} */
      const find = (selector) =>
        elements
          .map((top) => (top.matches(selector) ? top : top.querySelector(selector)))
          .find(Boolean);
      const target = find("[autofocus]") ?? find("h1, h2") ?? elements[0];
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
