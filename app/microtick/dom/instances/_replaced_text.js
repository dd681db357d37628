// Translators, and tools that highlight or link words, replace, split and join text nodes. No event
// reports that. So when one of our text nodes has changed, this module finds what replaced it.

/** @param {import("../types").Nodes} nodes */
export default function ({ parentOf, nextOf, childrenOf, insertBefore, remove }) {
  const WRAPPERS = new Set(["font", "mark", "span", "ya-tr-span"]);
  /** @type {WeakMap<Node, Node>} */
  const replacements = new WeakMap();
  const WRITTEN = Symbol("microtick"); // on a text node: the text that we left in it, if any

  /** @param {any} node */
  function remember(node) {
    if (node instanceof Text) /** @type {any} */ (node)[WRITTEN] = node.data;
  }

  /** @type {(node: any) => string} */
  const writtenIn = (node) => node[WRITTEN] ?? "";

  /** @param {Node} node */
  const isWrapper = (node) => node instanceof HTMLElement && WRAPPERS.has(node.localName);

  /**
   * Whether a text node was taken out or wrapped. One that was moved with its neighbours is not.
   * @type {(node: Node, container: Node) => boolean}
   */
  function isLost(node, container) {
    const parent = parentOf(node);
    if (parent === container || !(node instanceof Text)) return false;
    return !parent || (isWrapper(parent) && parent.childNodes.length === 1);
  }

  /** @type {(node: Node, container: Node) => Node | undefined} */
  function shown(node, container) {
    if (!(node instanceof Text)) return node;
    if (!isLost(node, container)) return node.length === writtenIn(node).length ? node : undefined;
    const replacement = replacements.get(node);
    return replacement && parentOf(replacement) ? replacement : undefined;
  }

  /**
   * Which of the `foreignNodes` in a gap took the place of its `lost` text. The others were added.
   * @type {(lost: Text[], foreignNodes: Node[]) => Node[]}
   */
  function findReplacements(lost, foreignNodes) {
    const text = lost.map(({ data }) => data).join("");
    const certain = foreignNodes.filter((node) => {
      if (node instanceof Text || node instanceof HTMLFontElement) return true;
      const words = node instanceof HTMLImageElement ? node.alt : node.textContent;
      return typeof words === "string" && words.trim() && text.includes(words);
    });
    const likely = foreignNodes.filter((node) => certain.includes(node) || isWrapper(node));
    return likely.length === lost.filter(({ data }) => data.trim()).length ? likely : certain;
  }

  /** @type {(container: Node, lost: Text[], foreignNodes: Node[], end: Node | null) => void} */
  function fillGap(container, lost, foreignNodes, end) {
    const found = findReplacements(lost, foreignNodes);
    const candidates = [lost, lost.filter((n) => n.data), lost.filter((n) => n.data.trim())];
    const replaced = candidates.find(({ length }) => length === found.length) ?? [];
    // If they cannot be paired, our own text goes back, and a translator will take it up again.
    let next = replaced.length ? end : (found[0] ?? end);
    for (const node of lost.toReversed()) {
      const at = replaced.indexOf(node);
      if (at < 0) insertBefore(container, node, next);
      else replacements.set(node, found[at]);
      next = at < 0 ? node : found[at];
    }
    if (!replaced.length) found.forEach(remove);
  }

  /**
   * Undo a split of the text node `ours[at]`, or a join with those after it. Other edits stay.
   * @type {(ours: Node[], at: number, container: Node) => void}
   */
  function restore(ours, at, container) {
    const node = /** @type {Text} */ (ours[at]);
    const written = writtenIn(node);
    const pieces = [];
    let split = node.data;
    for (let next = nextOf(node); next && split.length < written.length; next = nextOf(next)) {
      if (next === ours[at + 1]) break;
      pieces.push(next);
      split += next.textContent;
    }
    if (split === written) pieces.forEach(remove);
    let joined = written;
    while (++at < ours.length && isLost(ours[at], container)) joined += writtenIn(ours[at]);
    if (split === written || joined === node.data) node.data = written;
    remember(node);
  }

  return {
    shown,
    remember,

    /** @type {(node: any, text: string | number) => void} */
    write(node, text) {
      node.data = node[WRITTEN] = `${text}`;
    },

    /**
     * For each lost text node among `ours`, which are in the page's order, finds its replacement or
     * puts the node back.
     * @type {(container: Node, ours: Node[]) => void}
     */
    repair(container, ours) {
      ours.forEach((node, at) => {
        if (!isLost(node, container) && !shown(node, container)) restore(ours, at, container);
      });
      /** @type {Map<Node | null, Text[]>} */
      const lostBefore = new Map();
      /** @type {Text[]} */
      let lost = [];
      for (const own of ours) {
        const node = shown(own, container);
        if (!node) lost.push(/** @type {Text} */ (own));
        else if (parentOf(node) === container) {
          lostBefore.set(node, lost);
          lost = [];
        }
      }
      lostBefore.set(null, lost);
      /** @type {Node[]} */
      let foreignNodes = [];
      for (const node of [...childrenOf(container), null]) {
        const gap = lostBefore.get(node);
        if (!gap) foreignNodes.push(/** @type {Node} */ (node));
        else {
          if (gap.length) fillGap(container, gap, foreignNodes, node);
          foreignNodes = [];
        }
      }
    },

    /** @type {(node: Node, replacement: Node) => void} */
    putBack(node, replacement) {
      insertBefore(parentOf(replacement), node, replacement);
      remove(replacement);
      replacements.delete(node);
    },
  };
}
