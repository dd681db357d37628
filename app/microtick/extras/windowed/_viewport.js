// What both kinds of virtual list need: the box that scrolls, what it shows, and the rows' ARIA indices.
export default function () {
  /** @param {Element} element */
  function ancestorsOf(element) {
    /** @type {Element[]} */
    const found = [];
    /** @type {(node: any) => Element | undefined} */
    const up = (node) => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host;
    for (let above = up(element); above; above = up(above)) found.push(above);
    return found;
  }

  /**
   * Whether `box` is a viewport. One that scrolls only sideways grows with its rows, and is not.
   * @param {Element} box
   */
  function scrolls(box) {
    const { documentElement: root, body } = document;
    if (box === root || (box === body && getComputedStyle(root).overflowY === "visible"))
      return false;
    return (
      /auto|scroll/.test(getComputedStyle(box).overflowY) && box.clientHeight <= 3 * innerHeight
    );
  }

  /**
   * The screen's pixels for each of an element's own, which a transform or `zoom` changes.
   * @param {HTMLElement} element
   */
  function scaleOf(element) {
    const [shown, own] = [element.getBoundingClientRect().height, element.offsetHeight];
    return shown && own && Math.abs(shown - own) > 2 ? shown / own : 1;
  }

  /** ARIA allows a position in a set only on these. @param {Element} row */
  const isInASet = (row) =>
    /^(article|comment|li|listitem|menuitem\w*|option|radio|tab|treeitem)$/.test(
      row.role ?? row.localName,
    );

  /** @type {(element: Element | null, name: string, value: number) => void} */
  function label(element, name, value) {
    if (element?.getAttribute(name) !== `${value}`) element?.setAttribute(name, `${value}`);
  }

  return {
    /** @param {Element} placeholder */
    spacerFor({ parentElement }) {
      const parent = parentElement?.localName ?? "";
      return /^t(able|body|head|foot)$/.test(parent)
        ? "tr"
        : /^([ou]l|menu)$/.test(parent)
          ? "li"
          : "div";
    },

    /**
     * @param {HTMLElement} spacer the one above the rows
     * @param {() => void} measure is called when the view may have moved
     * @param {() => void} returnToFocus is called before a key acts on a row
     */
    watch(spacer, measure, returnToFocus) {
      const ancestors = ancestorsOf(spacer);
      const listening = new AbortController();
      const isFirefox = CSS.supports("-moz-appearance", "none");
      let frame = 0;

      function rows() {
        const found = [];
        let row = spacer.nextElementSibling;
        for (; row && !row.hasAttribute("data-spacer"); row = row.nextElementSibling)
          found.push(row);
        return found;
      }

      /**
       * In the list's own pixels: how far its top has scrolled out of view, the view's height,
       * and one pixel of scrolling.
       * @param {any} box
       */
      function viewIn(box) {
        const below = /** @type {HTMLElement} */ ((rows().at(-1) ?? spacer).nextElementSibling);
        // The taller spacer gives the exacter scale.
        const taller = below?.offsetHeight > spacer.offsetHeight ? below : spacer;
        const boxScale = box ? scaleOf(box) : 1;
        const scale = scaleOf(taller.offsetHeight > 20 ? taller : (spacer.parentElement ?? taller));
        const top = box ? box.getBoundingClientRect().top + box.clientTop * boxScale : 0;
        return {
          offset: (top - spacer.getBoundingClientRect().top) / scale,
          height: ((box?.clientHeight ?? innerHeight) * boxScale) / scale,
          pixel: boxScale / scale,
          scale,
        };
      }

      const measureNow = () => listening.signal.aborted || measure();

      function measureSoon() {
        cancelAnimationFrame(frame);
        frame = requestAnimationFrame(measureNow);
      }

      /**
       * A focused row stays in the DOM when it scrolls out of view, next to the wrong rows. Scroll
       * back to it before the browser moves the focus on from it, or types in it.
       * @param {Event} event
       */
      function beforeKey(event) {
        if (event instanceof KeyboardEvent && event.key !== "Tab") return;
        if (rows().some((row) => row.contains(/** @type {Node} */ (event.target)))) returnToFocus();
      }

      const options = { passive: true, signal: listening.signal };
      const resizing = new ResizeObserver(measureSoon);
      for (const above of ancestors) above.addEventListener("scroll", measureNow, options);
      for (const type of ["scroll", "resize"]) addEventListener(type, measureNow, options);
      spacer.parentNode?.addEventListener("focusin", () => queueMicrotask(measureNow), options);
      for (const type of ["keydown", "beforeinput"]) {
        spacer.parentNode?.addEventListener(type, beforeKey, { ...options, capture: true });
      }
      // The browser would otherwise scroll to make up for each change of a spacer.
      spacer.parentElement?.style.setProperty("overflow-anchor", "none");
      queueMicrotask(measureNow);

      const view = () => viewIn(ancestors.find(scrolls));
      return {
        rows,
        view,
        measureSoon,

        /** @param {boolean} all if not, only those that can scroll */
        observeAncestors(all) {
          for (const above of ancestors)
            if (all || /auto|scroll/.test(getComputedStyle(above).overflowY))
              resizing.observe(above);
        },

        // Chromium lays out 33 million of the screen's pixels at most. Firefox cuts Home and End
        // short in a box of more than 4 million, and loses sticky headers past 9 million.
        maxHeight: () => Math.min(isFirefox ? 4e6 : 15e6, 30e6 / devicePixelRatio),

        /** Which of the `shown` rows has the focus, or -1. @param {number} shown */
        focused(shown) {
          const all = rows();
          const { activeElement } = /** @type {Document} */ (spacer.getRootNode());
          const at = all.findIndex((row) => row.contains(activeElement));
          return at < 0 ? -1 : Math.floor((at * shown) / all.length);
        },

        /** @param {number} pixels of the list's own */
        scrollBy(pixels) {
          const box = ancestors.find(scrolls) ?? window;
          box.scrollBy({ top: pixels / view().pixel, behavior: "instant" });
        },

        /** @type {(positions: number[], total: number) => void} */
        number(positions, total) {
          const all = rows();
          const shown = positions.length;
          const table = spacer.closest("table, [role=grid], [role=table], [role=treegrid]");
          const before = spacer instanceof HTMLTableRowElement ? spacer.rowIndex : 0;
          const inTable = spacer.localName === "tr" || all[0]?.role === "row";
          if (inTable) label(table, "aria-rowcount", before + total);
          all.forEach((row, at) => {
            if (!inTable && !isInASet(row)) return;
            const position = positions[Math.floor((at * shown) / all.length)] + 1;
            label(row, inTable ? "aria-rowindex" : "aria-posinset", before + position);
            if (!inTable) label(row, "aria-setsize", total);
          });
        },

        stop() {
          listening.abort();
          resizing.disconnect();
        },
      };
    },
  };
}
