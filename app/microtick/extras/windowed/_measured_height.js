// The JavaScript side of a virtual list whose rows differ in height.
//
// No height is remembered. One row in view is the anchor, and after each change the upper spacer
// takes up whatever has moved it. When that spacer has strayed too far from its estimate, it is
// reset, and the box is scrolled by as much. All of this happens before the next paint.

/** @param {ReturnType<typeof import("./_viewport.js").default>} viewports */
export default function (viewports) {
  const OVERSCAN = 0.5; // in heights of the view, on each side
  const KEY_SCROLLS_WITHIN_MS = 300;
  const MOST_NEW_ROWS = 40; // in one round, in case the estimate is far too low

  /** @type {(spacer: HTMLElement, onMeasure: any, estimate: number) => object} */
  function watch(spacer, onMeasure, estimate) {
    /** The rows' positions in the list. A focused row may stand outside `first` to `stop`. @type {number[]} */
    let positions = [];
    let [first, stop, total] = [0, 0, 0];
    /** A row's position, and its distance from the list's top. */
    let anchor = { at: 0, top: 0 };
    let isHeadingForTheEnd = false;
    let above = 0; // the upper spacer's height
    /** @type {Set<Element>} */
    let observed = new Set();

    const rowHeight = () => Math.min(estimate, viewport.maxHeight() / (2 * total));
    const lowerSpacer = () =>
      /** @type {HTMLElement} */ ((viewport.rows().at(-1) ?? spacer).nextElementSibling);

    /** The top of each row from `first` to `stop`, and then the bottom of the last. */
    function edges() {
      const all = [...viewport.rows(), lowerSpacer()];
      const [{ scale }, { top }] = [viewport.view(), spacer.getBoundingClientRect()];
      const start = Math.max(0, positions.indexOf(first));
      return Array.from({ length: stop - first + 1 }, (_, n) => {
        const element = all[Math.floor(((start + n) * (all.length - 1)) / positions.length) || 0];
        return (element.getBoundingClientRect().top - top) / scale;
      });
    }

    /** @param {number} height */
    function setAbove(height) {
      above = height;
      spacer.style.height = `${height}px`;
    }

    function keepAnchorInPlace() {
      const below = lowerSpacer();
      const rest = (total - stop) * rowHeight();
      // While the rows are measured, the list must not be shorter, or the browser would scroll.
      below.style.height = `${rest + anchor.top + innerHeight * 4}px`;
      const top = edges()[anchor.at - first] ?? anchor.top;
      if (anchor.at === 0 && anchor.top === 0) anchor.top = top - above; // it may have a margin
      const [wanted, ideal] = [above + anchor.top - top, first * rowHeight()];
      const hasStrayed = Math.abs(wanted - ideal) > ideal * 0.75 + 0.5;
      if (hasStrayed) {
        const { offset } = viewport.view();
        setAbove(ideal);
        viewport.scrollBy(offset + ideal - wanted - viewport.view().offset);
        anchor.top += ideal - wanted;
      } else if (Math.abs(wanted - above) > 0.1) setAbove(Math.max(0, wanted));
      below.style.height = `${rest}px`;
      if (isHeadingForTheEnd && stop === total) {
        const { offset, height } = viewport.view();
        viewport.scrollBy(Math.max(0, (edges().at(-1) ?? 0) - offset - height));
        isHeadingForTheEnd = false;
      }
    }

    /** @type {(from: number, to: number) => void} */
    function ask(from, to) {
      const even = Math.max(0, from - (from % 2)); // so that :nth-child stripes stay on their rows
      onMeasure(even, Math.max(even + 1, to), anchor.at, viewport.focused(positions.length));
    }

    /** @type {(at: number, top: number) => void} */
    function jumpTo(at, top) {
      anchor = { at: Math.max(0, Math.min(total - 1, at)), top: at > 0 ? top : 0 };
      ask(anchor.at - 1, anchor.at + 2);
    }

    // The browser would scroll to where the end was, which moves as rows are measured on the way.
    let lastKey = { key: "", timeStamp: 0, offset: 0 };
    /** @param {KeyboardEvent} event */
    function noteKey({ key, timeStamp }) {
      const isFar = key === "Home" || key === "End";
      lastKey = { key: isFar ? key : "", timeStamp, offset: isFar ? viewport.view().offset : 0 };
    }
    addEventListener("keydown", noteKey, true);

    function finishHomeOrEnd() {
      const { key, timeStamp, offset } = lastKey;
      const direction = key === "End" ? 1 : -1;
      if (!key || performance.now() > timeStamp + KEY_SCROLLS_WITHIN_MS) return;
      if ((viewport.view().offset - offset) * direction <= 0) return; // it moved a caret, say
      viewport.scrollBy(direction * viewport.maxHeight());
      isHeadingForTheEnd = key === "End" && stop < total;
      lastKey.key = "";
    }

    function measure() {
      finishHomeOrEnd();
      const { offset, height } = viewport.view();
      const tops = edges();
      const [start, end] = [tops[0], tops[tops.length - 1]];
      if (offset + height <= start && first > 0) {
        return jumpTo(Math.floor((first * offset) / start), offset);
      }
      if (offset >= end && stop < total) {
        isHeadingForTheEnd = offset + height >= end + (total - stop) * rowHeight() - 2;
        const at = stop + Math.floor((offset - end) / rowHeight());
        return jumpTo(isHeadingForTheEnd ? total - 1 : at, offset);
      }
      /** The row at a distance from the list's top. @param {number} y */
      function rowAt(y) {
        const beyond = (/** @type {number} */ px) =>
          Math.min(MOST_NEW_ROWS, Math.ceil(px / estimate));
        if (y < start) return first - beyond(start - y);
        if (y >= end) return stop - 1 + beyond(y - end + 1);
        return first + tops.findLastIndex((top) => top <= y);
      }
      if (stop > first) {
        const whole = tops.slice(0, -1).findIndex((top) => top >= offset && top < offset + height);
        const at =
          whole >= 0 ? whole : Math.max(0, Math.min(stop - first - 1, rowAt(offset) - first));
        anchor = { at: first + at, top: tops[at] };
      }
      const [from, to] = [
        rowAt(offset - OVERSCAN * height),
        rowAt(offset + (1 + OVERSCAN) * height),
      ];
      // Tab must find the rows on both sides of a focused row that is in view.
      const focused = positions[viewport.focused(positions.length)];
      const needed = focused >= from && focused <= to ? [focused - 1, focused + 1] : [];
      const all = [from, to, anchor.at, ...needed];
      ask(Math.min(...all), Math.min(total, Math.max(...all) + 1));
    }

    const viewport = viewports.watch(spacer, measure, () => {
      const at = positions[viewport.focused(positions.length)];
      if (at === undefined || (Math.max(0, at - 1) >= first && Math.min(total - 1, at + 1) < stop))
        return;
      const { offset, height } = viewport.view();
      jumpTo(at, offset + height / 2);
    });
    // A change of the spacers would resize the others once more, which a browser reports as a loop.
    viewport.observeAncestors(false);
    const growing = new ResizeObserver(() => {
      keepAnchorInPlace();
      viewport.measureSoon();
    });

    return {
      /** `moved` is by how many places the anchor has moved. @param {string} asJson */
      rendered(asJson) {
        let moved;
        [positions, first, stop, total, moved] = JSON.parse(asJson);
        anchor.at += moved;
        viewport.number(positions, total);
        const rows = new Set(viewport.rows());
        for (const row of observed) if (!rows.has(row)) growing.unobserve(row);
        for (const row of rows) if (!observed.has(row)) growing.observe(row, { box: "border-box" });
        observed = rows;
        if (!spacer.checkVisibility()) return;
        keepAnchorInPlace();
        queueMicrotask(() => spacer.isConnected && measure());
      },

      stop() {
        viewport.stop();
        growing.disconnect();
        removeEventListener("keydown", noteKey, true);
        onMeasure.destroy();
      },
    };
  }
  return { watch };
}
