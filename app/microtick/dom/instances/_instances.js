// Tracks which nodes belong to which instance. So no view removes or moves another view's nodes,
// whatever other code has done to the page. Every walk is a loop, as trees can outgrow the stack.

/** @typedef {import("../types").Instance} Instance */
/**
 * @param {import("../types").Nodes} nodes
 * @param {import("../types").ReplacedText} replacedText
 */
export default function (
  { parentOf, firstChildOf, nextOf, insertBefore, remove, call },
  replacedText,
) {
  /** @type {(instance: Instance, part: number) => Node} */
  const containerOf = (instance, part) => instance.parents[part] ?? instance.container;

  /** @type {(instance: Instance, part: number) => Instance[]} */
  function membersOf(instance, part) {
    const found = [];
    for (let member = instance.members?.[part]?.first; member; member = member.next) {
      found.push(member);
    }
    return found;
  }

  /**
   * `own`, which are siblings in `instance`, with the nodes of the views in the holes among them.
   * @type {(instance: Instance, own: Node[]) => Node[]}
   */
  function withViews(instance, own) {
    if (!instance.members || (own.length === 1 && !(own[0] instanceof Text))) return own;
    const found = [];
    const work = own.map((node) => ({ node, of: instance }));
    for (let step = work.pop(); step; step = work.pop()) {
      found.push(step.node);
      if (!step.of.members || !(step.node instanceof Text)) continue;
      for (const member of membersOf(step.of, step.of.nodes.indexOf(step.node))) {
        for (const node of member.roots) work.push({ node, of: member });
      }
    }
    return found.reverse();
  }

  /**
   * `node`, or the node that other code has replaced it with. It is a sibling of the hole `part`.
   * @type {(node: Node, instance: Instance, part: number) => Node}
   */
  function shown(node, instance, part) {
    const container = containerOf(instance, part);
    const found = replacedText.shown(node, container);
    if (found) return found;
    while (!instance.parents[part] && instance.owner)
      [instance, part] = [instance.owner, instance.into];
    const own = instance.siblings?.[part] ?? [instance.nodes[part]];
    replacedText.repair(container, withViews(instance, own));
    return replacedText.shown(node, container) ?? node;
  }

  /**
   * The nodes at the top of an instance, as the page has them now.
   * @type {(instance: Instance) => Node[]}
   */
  function nodesOf(instance) {
    const { roots, owner, into } = instance;
    if (!owner || (roots.length === 1 && !(roots[0] instanceof Text))) return roots;
    return withViews(instance, roots).map((node) => shown(node, owner, into));
  }

  /** @type {(instance: Instance, owner: Instance, into: number, next?: Instance) => void} */
  function link(instance, owner, into, next) {
    owner.members ??= [];
    owner.members[into] ??= {};
    const members = owner.members[into];
    const previous = next ? next.previous : members.last;
    instance.owner = owner;
    instance.into = into;
    instance.previous = previous;
    instance.next = next;
    if (previous) previous.next = instance;
    else members.first = instance;
    if (next) next.previous = instance;
    else members.last = instance;
  }

  /** @param {Instance} instance */
  function unlink({ owner, into, previous, next }) {
    const members = owner?.members?.[into] ?? {};
    if (previous) previous.next = next;
    else members.first = next;
    if (next) next.previous = previous;
    else members.last = previous;
  }

  /**
   * Whether `parent` holds `members`, each one node and in this order, then `last`, and no more.
   * @type {(parent: Node, members: Instance[], last: Node) => boolean}
   */
  function holdsOnly(parent, members, last) {
    let node = firstChildOf(parent);
    for (const { roots } of members) {
      if (roots.length > 1 || roots[0] !== node) return false;
      node = nextOf(node);
    }
    return node === last && !nextOf(last);
  }

  /**
   * The first node of `from`, or of an instance after it, that is still in `parent`.
   * @type {(from: Instance | undefined, parent: Node) => Node | undefined}
   */
  function firstNodeFrom(from, parent) {
    for (let instance = from; instance; instance = instance.next) {
      const node = nodesOf(instance).find((own) => parentOf(own) === parent);
      if (node) return node;
    }
  }

  return {
    nodesOf,
    membersOf,

    /** @type {(instance: Instance, parent: Node) => Node | undefined} */
    nodeAfter: (instance, parent) => firstNodeFrom(instance.next, parent),

    /** Note that `row` now stands before `next`, or last. @type {(row: Instance, next?: Instance) => void} */
    relink(row, next) {
      unlink(row);
      if (row.owner) link(row, row.owner, row.into, next);
    },

    /** The node that a hole's views stand before. @type {(instance: Instance, part: number) => Node} */
    endOf: (instance, part) => shown(instance.nodes[part], instance, part),

    /** @type {(instance: Instance, part: number, text: string) => void} */
    setText(instance, part, text) {
      const node = instance.nodes[part];
      const replacement = shown(node, instance, part);
      if (replacement !== node) replacedText.putBack(node, replacement);
      replacedText.write(node, text);
    },

    /**
     * Put `content`, the nodes of `instance`, in a hole that ends at `end`, before `next` if given.
     * @type {(instance: Instance, content: Node, owner: Instance, into: number, end: Node, next?: Instance) => void}
     */
    insert(instance, content, owner, into, end, next) {
      const parent = parentOf(end);
      const before = next && firstNodeFrom(next, parent);
      instance.container = containerOf(owner, into);
      link(instance, owner, into, next);
      insertBefore(parent, content, before ?? end);
    },

    /** @param {Instance} instance */
    remove(instance) {
      nodesOf(instance).forEach(remove);
      unlink(instance);
    },

    /**
     * Remove all the views of a hole, and return them.
     * @type {(instance: Instance, part: number) => Instance[]}
     */
    clear(instance, part) {
      const members = membersOf(instance, part);
      const end = instance.nodes[part];
      const parent = parentOf(end);
      if (members.length > 8 && parent && holdsOnly(parent, members, end)) {
        call(parent, "replaceChildren", end);
      } else members.flatMap(nodesOf).forEach(remove);
      if (instance.members) instance.members[part] = undefined;
      return members;
    },

    /**
     * Note the new order of neighbouring `rows`.
     * @type {(rows: Instance[], owner: Instance, into: number) => void}
     */
    reorder(rows, owner, into) {
      const among = new Set(rows);
      const next = rows.find((row) => !row.next || !among.has(row.next))?.next;
      for (const row of rows) {
        unlink(row);
        link(row, owner, into, next);
      }
    },

    /**
     * Call `visit` with each of `tops`, and with every instance inside them.
     * @type {(tops: Instance[], visit: (instance: Instance) => void) => void}
     */
    visitAll(tops, visit) {
      const work = [...tops];
      for (let instance = work.pop(); instance; instance = work.pop()) {
        visit(instance);
        if (!instance.members) continue;
        for (const members of instance.members) {
          for (let member = members?.first; member; member = member.next) work.push(member);
        }
      }
    },
  };
}
