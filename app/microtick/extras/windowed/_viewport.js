// The page around a virtual list: the box that scrolls, its events, and the rows' ARIA indices.
export default function () {
  const KEY_SCROLLS_WITHIN_MS = 300;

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
     * @param {object} on
     * @param {() => unknown} on.measure the view may have moved
     * @param {() => boolean} on.onResize a size may have changed. Returns whether the list now will
     * @param {() => void} on.onScrollEnd
     * @param {() => void} on.returnToFocus a key is about to act on a row
     */
    of(spacer, { measure, onResize, onScrollEnd, returnToFocus }) {
      const ancestors = ancestorsOf(spacer);
      const listening = new AbortController();
      const isFirefox = CSS.supports("-moz-appearance", "none");
      /** @type {any} */
      let box;
      let frame = 0;
      let lastKey = { key: "", timeStamp: 0, scrollTop: 0 };

      function rows() {
        const found = [];
        let row = spacer.nextElementSibling;
        for (; row && !row.hasAttribute("data-spacer"); row = row.nextElementSibling)
          found.push(row);
        return found;
      }

      const lowerSpacer = () =>
        /** @type {HTMLElement} */ ((rows().at(-1) ?? spacer).nextElementSibling);
      /** @type {() => Element} */
      const scroller = () => box ?? document.scrollingElement ?? document.documentElement;

      /**
       * In the list's own pixels: how far its top has scrolled out of view, the view's height,
       * and one pixel of scrolling.
       */
      function view() {
        const below = lowerSpacer();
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

      /** @param {number} pixels of the list's own */
      const scrollBy = (pixels) =>
        scroller().scrollBy({ top: pixels / view().pixel, behavior: "instant" });

      // An observer reports each new element once, after the frame's callbacks and before its paint.
      // It must see no change that its own callback causes, which a browser reports as a loop.
      const resizing = new ResizeObserver(() => {
        if (!onResize()) return;
        resizing.disconnect();
        checkBeforePaint();
      });

      function checkBeforePaint() {
        frame ||= requestAnimationFrame(() => {
          frame = 0;
          resizing.disconnect();
          for (const each of [...ancestors, ...rows()])
            resizing.observe(each, { box: "border-box" });
        });
      }

      /** Before the browser moves the focus on from a row, or types in it. @param {Event} event */
      function beforeKey(event) {
        if (event instanceof KeyboardEvent && event.key !== "Tab") return;
        if (rows().some((row) => row.contains(/** @type {Node} */ (event.target)))) returnToFocus();
      }

      /** @param {any} event */
      function noteInput({ key, timeStamp, target }) {
        if (key === "Home" || key === "End")
          lastKey = { key, timeStamp, scrollTop: scroller().scrollTop };
        else lastKey.key = "";
        const isInside = !box || target === document.body || box.contains(target);
        if (isInside && (!key || /^(Arrow|Page|Home)/.test(key))) viewport.scrolledAt = timeStamp;
      }

      const options = { passive: true, signal: listening.signal };
      const capturing = { ...options, capture: true };
      for (const above of [...ancestors, window]) {
        above.addEventListener("scroll", measure, options);
        above.addEventListener("scrollend", onScrollEnd, options);
      }
      addEventListener("resize", checkBeforePaint, options);
      for (const type of ["keydown", "wheel", "touchmove"])
        addEventListener(type, noteInput, capturing);
      spacer.parentNode?.addEventListener("focusin", () => queueMicrotask(measure), options);
      for (const type of ["keydown", "beforeinput"])
        spacer.parentNode?.addEventListener(type, beforeKey, capturing);
      // The browser would otherwise scroll to make up for each change of a spacer.
      spacer.parentElement?.style.setProperty("overflow-anchor", "none");

      const viewport = {
        /** When the reader last scrolled, or tried to. */
        scrolledAt: -Infinity,
        rows,
        lowerSpacer,
        scroller,
        view,
        scrollBy,
        checkBeforePaint,
        isWatching: () => !listening.signal.aborted,

        /** The list must be several screens long just now. */
        findBox() {
          box = ancestors.find(scrolls);
        },

        /** The part of the view's top that a sticky header covers, as the page's CSS tells. */
        scrollPadding: () => Number.parseFloat(getComputedStyle(scroller()).scrollPaddingTop) || 0,

        /** The browser would scroll to where the end was, which moves as rows are measured. */
        finishHomeOrEnd() {
          const { key, timeStamp, scrollTop } = lastKey;
          const direction = key === "End" ? 1 : -1;
          if (!key || performance.now() > timeStamp + KEY_SCROLLS_WITHIN_MS) return;
          if ((scroller().scrollTop - scrollTop) * direction <= 0) return; // it moved a caret, say
          scrollBy(direction * scroller().scrollHeight);
          lastKey.key = "";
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
          cancelAnimationFrame(frame);
        },
      };
      return viewport;
    },
  };
}
