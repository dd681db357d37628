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

  // Puts `rows` in order. They stand side by side in `parent`, and each is a list of nodes. The row
  // being typed in is never among those moved, since that would end its composition, or lose its caret.
  return function order(rows, parent) {
    const indexOf = new Map();
    for (let index = 0; index < rows.length; index++) {
      for (const node of rows[index]) if (parentOf(node) === parent) indexOf.set(node, index);
    }
    let positions = new Int32Array(rows.length).fill(-1);
    const focused = get(call(parent, "getRootNode"), "activeElement");
    let held = focused;
    while (held && parentOf(held) !== parent) held = parentOf(held);

    let next = firstChildOf(parent); // ends up as the node after them all
    for (let position = 0, left = indexOf.size; left; next = nextOf(next)) {
      const row = indexOf.get(next);
      if (row === undefined) continue;
      if (positions[row] < 0) positions[row] = position++;
      left--;
    }
    const canMove = Boolean(get(parent, "moveBefore"));
    if (indexOf.has(held) && (isTyping(focused) || !canMove)) {
      const pinned = indexOf.get(held);
      const pin = positions[pinned];
      positions = positions.map((at, index) => (index < pinned === at < pin ? at : -1));
    }

    const staying = longestRun(positions);
    // moveBefore keeps focus, animations and frames alive, but only works inside a document.
    const move = get(parent, canMove && get(parent, "isConnected") ? "moveBefore" : "insertBefore");
    for (let index = rows.length - 1; index >= 0; index--) {
      for (let at = rows[index].length - 1; at >= 0; at--) {
        const node = rows[index][at];
        if (!indexOf.has(node)) continue; // other code has taken it elsewhere
        if (!staying[index]) move.call(parent, node, next);
        next = node;
      }
    }
  };
}
