// Pyodide copies None as undefined, which JSON drops. These make it null, inside dicts and lists.
export default function () {
  /** @type {WeakSet<unknown[]>} */
  const done = new WeakSet();

  /** @param {unknown} top */
  function withNulls(top) {
    const work = [top];
    for (const value of work) {
      if (!Array.isArray(value) || done.has(value)) continue;
      done.add(value);
      value.forEach((member, index) => {
        if (member === undefined) Reflect.set(value, index, null);
        else if (Array.isArray(member)) work.push(member);
      });
    }
    return top ?? null;
  }

  return {
    /** @param {Iterable<[string, unknown]>} entries */
    objectOf: (entries) =>
      Object.fromEntries(Array.from(entries, ([key, value]) => [key, withNulls(value)])),

    /** A None that is itself one of `values` stays undefined. @param {unknown[]} values */
    fillIn: (values) => values.forEach(withNulls),
  };
}
