// The two spacers of a virtual list, which stand for the rows that do not exist.
//
// No height is remembered. One row is the anchor, and after each change the upper spacer takes up
// whatever has moved it. When that spacer has strayed too far from the height of the rows that it
// stands for, it is reset, and the box is scrolled by as much. Distances are from the list's top.

/**
 * @param {ReturnType<ReturnType<typeof import("./_viewport.js").default>["of"]>} viewport
 * @param {HTMLElement} upper
 * @param {number} rowHeight
 */
export default function (viewport, upper, rowHeight) {
  const list = {
    /** Of the rows that exist. A focused one may stand outside `first` to `stop`. @type {number[]} */
    positions: [],
    first: 0,
    stop: 0,
    total: 0,
    height: 0,
  };
  let above = 0;

  /**
   * The height that stands for `count` rows at one end. In a list that is too high for the browser,
   * only the rows near the end get their whole height.
   * @param {number} count
   */
  function heightOf(count) {
    const folded = viewport.maxHeight() * (0.005 + (0.98 * count) / list.total);
    return count > 0 ? Math.min(count * rowHeight, folded) : 0;
  }

  const below = () =>
    heightOf(list.total - list.stop - list.positions.filter((at) => at >= list.stop).length);

  /** @param {number} height */
  function setAbove(height) {
    above = height;
    upper.style.height = `${height}px`;
  }

  /** @param {number} height */
  function setBelow(height) {
    viewport.lowerSpacer().style.height = `${height}px`;
  }

  /** The top of each row from `first` to `stop`, and then the bottom of the last. */
  function edges() {
    const { positions, first, stop } = list;
    const all = [...viewport.rows(), viewport.lowerSpacer()];
    const [{ scale }, { top }] = [viewport.view(), upper.getBoundingClientRect()];
    const start = Math.max(0, positions.indexOf(first));
    const found = Array.from({ length: stop - first + 1 }, (_, n) => {
      const element = all[Math.floor(((start + n) * (all.length - 1)) / positions.length) || 0];
      return (element.getBoundingClientRect().top - top) / scale;
    });
    // Rows that show nothing, as after an error, would never fill the view.
    return found[0] === found.at(-1) ? found.map((edge, n) => edge + n * rowHeight) : found;
  }

  function measureHeight() {
    const { bottom } = viewport.lowerSpacer().getBoundingClientRect();
    return (bottom - upper.getBoundingClientRect().top) / viewport.view().scale;
  }

  return {
    list,
    edges,

    /** Call it before reading the layout: a list that is shorter for a moment makes the browser scroll. */
    lengthen: () => setBelow(Math.max(below(), list.height - above) + 4 * innerHeight),

    /**
     * Puts the anchor at its `top`, and returns that, which a reset changes.
     * @type {(anchor: {at: number, top: number}, reset: boolean) => number}
     */
    place({ at, top }, reset) {
      const { positions, first } = list;
      const wanted = above + top - edges()[at - first];
      const ideal = heightOf(first - (positions[0] < first ? 1 : 0));
      const leeway = Math.min(0.75 * ideal, 0.009 * viewport.maxHeight());
      if (!reset && Math.abs(wanted - ideal) <= leeway + 0.5) {
        if (Math.abs(wanted - above) > 0.1) setAbove(Math.max(0, wanted));
        return top;
      }
      const offset = viewport.view().offset + ideal - wanted;
      setAbove(ideal);
      setBelow(below() + 4 * innerHeight);
      viewport.scrollBy(offset - viewport.view().offset);
      const rounding = viewport.view().offset - offset; // a box scrolls by whole pixels
      if (first > 0 && Math.abs(rounding) < 1) setAbove(Math.max(0, ideal + rounding));
      return top + above - wanted;
    },

    placeAtTheStart: () => setAbove(0),

    /** Undoes `lengthen`. */
    finish() {
      setBelow(below());
      list.height = measureHeight();
    },

    /** Whether a row has grown or shrunk since then. @param {{at: number, top: number}} anchor */
    hasChanged: ({ at, top }) =>
      Math.abs(measureHeight() - list.height) + Math.abs(edges()[at - list.first] - top) > 0.1,

    /**
     * The row that a spacer stands for at the distance `y`. Near the rows that exist, each takes
     * its whole height, so that the wheel and the keys skip none.
     * @type {(y: number, tops: number[], near: number) => {at: number, top: number}}
     */
    missingRowAt(y, tops, near) {
      const { first, stop, total, height } = list;
      const [start, end] = [tops[0], tops[tops.length - 1]];
      const [from, edge, far] =
        y < start ? [first, start, start / first] : [stop, end, (height - end) / (total - stop)];
      const each = Math.abs(y - edge) < near || !(far > 0) ? rowHeight : far;
      const at = Math.max(0, Math.min(total - 1, from + Math.floor((y - edge) / each)));
      return { at, top: edge + (at - from) * each };
    },
  };
}
