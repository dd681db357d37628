// Decides which rows of a virtual list should exist, and asks _rows.py for them. Each answer is
// measured, and may lead to another question. All of this happens before the next paint.

/**
 * @param {ReturnType<typeof import("./_viewport.js").default>} viewports
 * @param {typeof import("./_spacers.js").default} spacersOf
 */
export default function (viewports, spacersOf) {
  const END = Infinity;
  const MOST_NEW_ROWS = 60; // in one round, in case the estimate is far too low
  const MOST_ROUNDS = 50; // in one frame
  const JUMP = 3; // in heights of the view: a longer scroll is no step
  const AT_END_PX = 2;
  const RECENT_MS = 150; // a wheel or a drag reaches this thread that much later, at most

  /** @type {(spacer: HTMLElement, onMeasure: any, rowHeight: number, isEstimate: boolean, follows: boolean) => object} */
  function watch(spacer, onMeasure, rowHeight, isEstimate, follows) {
    const viewport = viewports.of(spacer, { measure, onResize, onScrollEnd, returnToFocus });
    const spacers = spacersOf(viewport, spacer, rowHeight);
    const { list } = spacers;
    /** The row that must not move, and its distance from the list's top. */
    let anchor = { at: 0, top: 0 };
    /**
     * A row to be scrolled to `y` pixels below the view's top, or else to its bottom.
     * @type {{at: number, y?: number, isPlaced?: boolean} | undefined}
     */
    let goal;
    let isFollowing = follows;
    /** Where the box was left, unless it is hidden. @type {{scrollTop: number, offset: number} | undefined} */
    let last;
    /** Where the box ended when the reader's present scroll began. */
    let endOfScroll = NaN;
    /** When rows were appended, and how many pixels they added. @type {[number, number][]} */
    let growth = [];
    let [asked, rounds, isQueued] = ["", 0, false];

    const isRecent = (/** @type {number} */ time) => performance.now() < time + RECENT_MS;
    const hasTheAnchor = () => anchor.at >= list.first && anchor.at <= list.stop;
    const focusedRow = () => list.positions[viewport.focused(list.positions.length)] ?? -1;

    /** A hidden box has no layout, and may forget how far it was scrolled. */
    function isHidden() {
      if (spacer.checkVisibility?.()) return false;
      if (last && last.offset > 0 && last.offset < list.height && !isFollowing)
        goal ??= { at: anchor.at, y: anchor.top - last.offset };
      last = undefined;
      return true;
    }

    function noteScroll() {
      const { scrollTop, scrollHeight, clientHeight } = viewport.scroller();
      if (!last || scrollTop === last.scrollTop) return;
      const { offset, height } = viewport.view();
      const gap = list.height - offset - height;
      const unseen = growth.reduce((sum, [time, px]) => sum + (isRecent(time) ? px : 0), 0);
      isFollowing = follows && gap <= (scrollTop > last.scrollTop ? AT_END_PX + unseen : 0.5);
      endOfScroll ||= scrollHeight - clientHeight;
      viewport.scrolledAt = performance.now();
      last = { scrollTop, offset };
      goal = undefined;
      if (offset <= 0) anchor = { at: 0, top: 0 };
      else if (list.stop < list.total && (isFollowing || gap <= AT_END_PX))
        goal = { at: END, y: height + Math.min(0, gap) };
    }

    /** A smooth scroll to the end stops where the end was, before rows were measured on the way. */
    function onScrollEnd() {
      const { scrollTop, scrollHeight } = viewport.scroller();
      if (last && Math.abs(scrollTop - endOfScroll) < 1) viewport.scrollBy(scrollHeight);
      measure();
      endOfScroll = NaN;
    }

    /** @param {boolean} hasMoved whether rows have come or gone above the anchor */
    function layOut(hasMoved = false) {
      spacers.lengthen();
      viewport.findBox();
      noteScroll();
      const { offset, height } = viewport.view();
      if (anchor.at >= list.total && offset > 0 && offset < list.height) goal ??= { at: END };
      if (!list.total && goal?.at === END) goal = undefined;
      isFollowing ||= follows && !list.total && !goal;
      if (goal) anchor = { at: goal.at, top: offset + (goal.y ?? height) };
      if (goal) goal.isPlaced = true;
      anchor.at = Math.max(0, Math.min(anchor.at, list.total));
      // To scroll the box would cut short what the reader's wheel or key has begun.
      const isCalm = !isRecent(viewport.scrolledAt);
      const reset = goal ? isCalm || goal.at !== END : isCalm && hasMoved;
      if (!list.total || (anchor.at === 0 && !goal && !hasMoved)) spacers.placeAtTheStart();
      else if (hasTheAnchor()) anchor.top = spacers.place(anchor, reset);
      spacers.finish();
      last = { scrollTop: viewport.scroller().scrollTop, offset: viewport.view().offset };
    }

    function follow() {
      const { offset, height } = viewport.view();
      if (isFollowing && list.height > offset + height + 1) goal ??= { at: END };
    }

    /**
     * Asks for the rows that fill a view at `offset`. Returns whether Python was told anything new.
     * @param {number} offset
     * @param {number[]} [tops] the edges of the rows that exist, if the anchor is among them
     */
    function ask(offset, tops) {
      const [first, edges] = tops ? [list.first, tops] : [anchor.at, [anchor.top]];
      const [start, end, count] = [edges[0], edges[edges.length - 1], edges.length - 1];
      const average = (end - start) / count || rowHeight;
      const rowsIn = (/** @type {number} */ px) => Math.min(MOST_NEW_ROWS, Math.ceil(px / average));
      /** @param {number} y */
      function rowAt(y) {
        let n = edges.findLastIndex((top) => top <= y);
        if (y < start) n = -rowsIn(start - y);
        else if (y >= end) n = count - 1 + rowsIn(y - end + 0.5);
        return Math.max(0, Math.min(list.total - 1, first + n));
      }
      const { height } = viewport.view();
      const overscan = isEstimate ? height / 2 : 4 * rowHeight;
      const [from, to] = [rowAt(offset - overscan), rowAt(offset + height + overscan - 1)];
      // Tab must find the rows on both sides of a focused row that is in view.
      const focused = focusedRow();
      const needed = focused >= from && focused <= to ? [focused - 1, focused + 1] : [];
      const all = [from, to, Math.min(anchor.at, list.total - 1), ...needed];
      const question = JSON.stringify({
        wanted: [Math.max(0, Math.min(...all)), Math.max(...all) + 1],
        inView: [rowAt(offset + viewport.scrollPadding() + 1), rowAt(offset + height - 1) + 1],
        focused,
        isFollowing,
        isSettled: !goal && Boolean(tops),
      });
      if (question === asked) return false;
      asked = question;
      onMeasure(question);
      return true;
    }

    /** One round. Returns whether another must follow. */
    function chooseRows() {
      if (isHidden() || !list.total) return false;
      if (!last) {
        layOut();
        follow();
      }
      viewport.finishHomeOrEnd();
      noteScroll();
      if (goal && !goal.isPlaced) layOut();
      const { offset, height } = viewport.view();
      const tops = spacers.edges();
      if (goal) {
        // Until the rows below it are measured, the box may not scroll as far as the goal.
        const furthest =
          hasTheAnchor() && list.stop === list.total ? list.height - height : Infinity;
        const wanted = Math.min(furthest, anchor.top - (goal.y ?? height));
        if (ask(wanted, hasTheAnchor() ? tops : undefined)) return true;
        const showsTheLastRow = list.stop === list.total && offset + height > (tops.at(-2) ?? 0);
        const isNearlyAtTheEnd = follows && showsTheLastRow && goal.at !== END;
        goal = undefined;
        if (isNearlyAtTheEnd) {
          isFollowing = true;
          follow();
          return true;
        }
      }
      isFollowing ||= follows && list.height <= offset + height + 0.5;

      const isAbove = list.first > 0 && (offset <= 0 || offset + height <= tops[0]);
      if (isAbove || (list.stop < list.total && offset >= tops[tops.length - 1])) {
        anchor = offset > 0 ? spacers.missingRowAt(offset, tops, JUMP * height) : { at: 0, top: 0 };
        const isNew = ask(offset);
        if (hasTheAnchor()) layOut(); // no render need follow
        return isNew;
      }
      const rows = tops.slice(0, -1);
      const whole = rows.findIndex((top) => top >= offset && top < offset + height);
      const at =
        whole >= 0
          ? whole
          : Math.max(
              0,
              rows.findLastIndex((top) => top <= offset),
            );
      anchor = { at: list.first + at, top: tops[at] };
      return ask(offset, tops);
    }

    function measure() {
      const isUnsettled = viewport.isWatching() && chooseRows();
      rounds = isUnsettled ? rounds + 1 : 0;
      if (isUnsettled) measureAfterTheFlush();
      return isUnsettled;
    }

    function measureAfterTheFlush() {
      if (rounds > MOST_ROUNDS) return viewport.checkBeforePaint();
      if (isQueued) return;
      isQueued = true;
      queueMicrotask(() => {
        isQueued = false;
        measure();
      });
    }

    /** Returns whether the list has changed, or is about to. */
    function onResize() {
      if (isHidden()) return false;
      const { height } = list;
      rounds = 0;
      if (!last || !hasTheAnchor() || spacers.hasChanged(anchor)) layOut();
      follow();
      return measure() || list.height !== height;
    }

    /** @type {(at: number, y: number) => void} */
    function goTo(at, y) {
      if (!isHidden()) noteScroll();
      [goal, isFollowing] = [{ at, y }, false];
      measureAfterTheFlush();
    }

    /** A focused row stays in the DOM when it scrolls out of view, next to the wrong rows. */
    function returnToFocus() {
      const [at, { first, stop, total }] = [focusedRow(), list];
      if (at >= 0 && (Math.max(0, at - 1) < first || Math.min(total - 1, at + 1) >= stop))
        goTo(at, viewport.view().height / 2);
    }

    return {
      /** Other code may read the layout between the patch and `rendered`. */
      willRender: () => void (last && spacers.lengthen()),

      scrollTo: (/** @type {number} */ at) => goTo(at, viewport.scrollPadding()),

      /** `moved` is by how many places the rows in view have moved. @param {string} asJson */
      rendered(asJson) {
        const { moved, ...now } = JSON.parse(asJson);
        const appended = now.total - list.total - moved;
        const hasChanged = moved !== 0 || appended !== 0;
        Object.assign(list, now);
        anchor.at += moved;
        if (goal) goal.at += moved;
        if (hasChanged) [asked, endOfScroll] = ["", NaN];
        growth = growth.filter(([time]) => isRecent(time));
        if (appended > 0) growth.push([performance.now(), appended * rowHeight]);
        viewport.number(list.positions, list.total);
        viewport.checkBeforePaint();
        // Python has gone to the end already. If the reader has just scrolled up, that drops the goal.
        if (isFollowing && hasChanged && !hasTheAnchor()) goal ??= { at: END };
        if (isHidden()) return;
        layOut(moved !== 0);
        if (hasChanged) follow();
        measureAfterTheFlush();
      },

      stop() {
        viewport.stop();
        onMeasure.destroy();
      },
    };
  }
  return { watch, spacerFor: viewports.spacerFor };
}
