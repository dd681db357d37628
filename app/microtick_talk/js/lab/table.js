// `console.table`, laid out as Node does it.

/**
 * @param {any} data
 * @param {string[] | undefined} only the columns to show
 * @param {(value: unknown, options: object) => string} inspect
 */
export function table(data, only, inspect) {
  /** @param {unknown} value */
  const cell = (value) => {
    const isLarge =
      !Array.isArray(value) && Object(value) === value && Object.keys(Object(value)).length > 2;
    return inspect(value, { depth: isLarge ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
  };
  /** @type {string[][]} */
  let rows;
  if (data instanceof Map) {
    rows = [
      ["(iteration index)", "Key", "Values"],
      ...[...data].map((pair, at) => [`${at}`, ...pair.map(cell)]),
    ];
  } else if (data instanceof Set) {
    rows = [["(iteration index)", "Values"], ...[...data].map((item, at) => [`${at}`, cell(item)])];
  } else {
    const items = Object.values(data);
    const objects = items.filter((item) => Object(item) === item);
    const keys = only ?? Object.keys(Object.fromEntries(objects.flatMap(Object.entries)));
    const hasValues = !only && objects.length < items.length;
    rows = Object.entries(data).map(([index, item]) => {
      const isObject = Object(item) === item;
      const cells = keys.map((key) =>
        isObject && Object.hasOwn(item, key) ? cell(item[key]) : "",
      );
      return [index, ...cells, ...(hasValues ? [isObject ? "" : cell(item)] : [])];
    });
    rows.unshift(["(index)", ...keys, ...(hasValues ? ["Values"] : [])]);
  }
  const widths = rows[0].map((_, at) => Math.max(...rows.map((row) => row[at].length)));
  const [head, ...body] = rows.map(
    (row) => `│ ${row.map((text, at) => text.padEnd(widths[at])).join(" │ ")} │`,
  );
  /** @param {string} corners */
  const rule = ([left, middle, right]) =>
    left + widths.map((width) => "─".repeat(width + 2)).join(middle) + right;
  return [rule("┌┬┐"), head, rule("├┼┤"), ...body, rule("└┴┘")].join("\n");
}
