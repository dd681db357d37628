// @ts-nocheck
// Reorders a list's rows with the fewest moves.
export default function ({ parentOf, firstChildOf, nextOf, get, call }, isTyping) {
  // Marks a longest increasing run among `positions`, skipping those at -1.
  function longestRun(positions) {
    const ends = [];
    const previous = new Int32Array(positions.length);
    positions.forEach((position, index) => {
      if (position < 0) return;
      let low = positions[ends.at(-1)] < position ? ends.length : 0; // most rows are in order
      for (let high = ends.length; low < high; ) {
        const middle = (low + high) >> 1;
        if (positions[ends[middle]] < position) low = middle + 1;
        else high = middle;
      }
      previous[index] = low ? ends[low - 1] : -1;
      ends[low] = index;
    });
    const run = new Uint8Array(positions.length);
    for (let index = ends.at(-1) ?? -1; index >= 0; index = previous[index]) run[index] = 1;
    return run;
  }

  // The child of `parent` that must not be moved: that would end a composition, or lose a caret.
  function pinnedIn(parent) {
    const focused = get(call(parent, "getRootNode"), "activeElement");
    let held = focused;
    while (held && parentOf(held) !== parent) held = parentOf(held);
    return held && (isTyping(focused) || !get(parent, "moveBefore")) ? held : null;
  }

  // moveBefore keeps focus, animations and frames alive, but only works inside a document.
  function moveAll(nodes, parent, next) {
    const move =
      (get(parent, "isConnected") && get(parent, "moveBefore")) || get(parent, "insertBefore");
    for (const node of nodes) move.call(parent, node, next);
  }

  // Other code may have taken a node elsewhere.
  const stillIn = (parent, nodes) => nodes.filter((node) => parentOf(node) === parent);

  return {
    // Puts each list of nodes before the node that is paired with it, or else before `end`. Does
    // nothing, and says so, if that would move the row being typed in.
    moveEach(moves, parent, end) {
      const pinned = pinnedIn(parent);
      if (moves.some(([nodes]) => nodes.includes(pinned))) return false;
      for (const [nodes, next] of moves) moveAll(stillIn(parent, nodes), parent, next ?? end);
      return true;
    },

    // Puts rows in order, around the one being typed in. They stand side by side in `parent`, and
    // each is a list of nodes.
    order(all, parent) {
      const rows = all.map((nodes) => stillIn(parent, nodes));
      const indexOf = new Map();
      for (let index = 0; index < rows.length; index++) {
        for (const node of rows[index]) indexOf.set(node, index);
      }
      let positions = new Int32Array(rows.length).fill(-1);
      let next = firstChildOf(parent); // ends up as the node after them all
      for (let position = 0, left = indexOf.size; left; next = nextOf(next)) {
        const row = indexOf.get(next);
        if (row === undefined) continue;
        if (positions[row] < 0) positions[row] = position++;
        left--;
      }
      const pinned = indexOf.get(pinnedIn(parent));
      if (pinned !== undefined) {
        const pin = positions[pinned];
        positions = positions.map((at, index) => (index < pinned === at < pin ? at : -1));
      }
      const staying = longestRun(positions);
      for (let index = rows.length - 1; index >= 0; index--) {
        if (!staying[index]) moveAll(rows[index], parent, next);
        next = rows[index][0] ?? next;
      }
    },
  };
}
