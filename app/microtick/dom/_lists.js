// @ts-nocheck
// Removes and reorders instances. An instance is the sibling nodes from `first` to `last`.
export default function (isTyping) {
  function nodesOf({ first, last }) {
    const nodes = [first];
    for (let node = first; node !== last && node.nextSibling; ) {
      node = node.nextSibling;
      nodes.push(node);
    }
    return nodes;
  }

  function remove(instance) {
    if (instance.first === instance.last) instance.first.remove();
    else for (const node of nodesOf(instance)) node.remove();
  }

  // Removes all of `members`, which stand before `anchor`.
  function clear(members, anchor) {
    const parent = anchor.parentNode;
    if (members.size > 8 && parent?.lastChild === anchor) {
      for (const { first } of members) {
        if (first === parent.firstChild) return parent.replaceChildren(anchor);
      }
    }
    for (const member of members) remove(member);
  }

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

  // Puts `rows`, which stand side by side, in order with the fewest moves. The row being typed in
  // is never among those moved, since that would end its composition, or lose its caret.
  function order(rows) {
    const parent = rows[0].first.parentNode;
    const indexOf = new Map();
    for (let index = 0; index < rows.length; index++) indexOf.set(rows[index].first, index);
    let positions = new Int32Array(rows.length);
    const focused = parent.getRootNode().activeElement;
    let held = focused;
    while (held && held.parentNode !== parent) held = held.parentNode;

    let pinned = -1;
    let next = parent.firstChild; // ends up as the node after them all
    for (let position = 0, row = -1, done = false; next && !done; next = next.nextSibling) {
      if (indexOf.has(next)) {
        row = indexOf.get(next);
        positions[row] = position++;
      }
      if (next === held && (isTyping(focused) || !parent.moveBefore)) pinned = row;
      done = position === rows.length && next === rows[row].last;
    }
    if (pinned >= 0) {
      const pin = positions[pinned];
      positions = positions.map((at, index) => (index < pinned === at < pin ? at : -1));
    }

    const staying = longestRun(positions);
    // moveBefore keeps focus, animations and frames alive, but only works inside a document.
    const move = parent.moveBefore && parent.isConnected ? "moveBefore" : "insertBefore";
    for (let index = rows.length - 1; index >= 0; index--) {
      if (!staying[index]) for (const node of nodesOf(rows[index])) parent[move](node, next);
      next = rows[index].first;
    }
  }

  return { remove, clear, order };
}
