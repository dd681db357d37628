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

  // The indexes of a longest increasing run among `positions`, skipping those at -1.
  function longestRun(positions) {
    const ends = [];
    const previous = new Int32Array(positions.length);
    positions.forEach((position, index) => {
      if (position < 0) return;
      let low = 0;
      for (let high = ends.length; low < high; ) {
        const middle = (low + high) >> 1;
        if (positions[ends[middle]] < position) low = middle + 1;
        else high = middle;
      }
      previous[index] = low ? ends[low - 1] : -1;
      ends[low] = index;
    });
    const run = new Set();
    for (let index = ends.at(-1) ?? -1; index >= 0; index = previous[index]) run.add(index);
    return run;
  }

  // Puts `rows` in order with the fewest moves. The row being typed in is never among them,
  // since moving it would end its composition, or lose its caret.
  function order(rows, anchor) {
    const parent = anchor.parentNode;
    const indexOf = new Map(rows.map((row, index) => [row.first, index]));
    let positions = new Array(rows.length);
    const focused = parent.getRootNode().activeElement;
    let held = focused;
    while (held && held.parentNode !== parent) held = held.parentNode;

    let pinned = -1;
    let position = 0;
    for (let node = parent.firstChild, row = -1; node !== anchor; node = node.nextSibling) {
      if (indexOf.has(node)) {
        row = indexOf.get(node);
        positions[row] = position++;
      }
      if (node === held && (isTyping(focused) || !parent.moveBefore)) pinned = row;
    }
    if (pinned >= 0) {
      const pin = positions[pinned];
      positions = positions.map((at, index) => (index < pinned === at < pin ? at : -1));
    }

    const staying = longestRun(positions);
    // moveBefore keeps focus, animations and frames alive, but only works inside a document.
    const move = parent.moveBefore && parent.isConnected ? "moveBefore" : "insertBefore";
    let next = anchor;
    for (let index = rows.length - 1; index >= 0; index--) {
      if (!staying.has(index)) for (const node of nodesOf(rows[index])) parent[move](node, next);
      next = rows[index].first;
    }
  }

  return { remove, clear, order };
}
