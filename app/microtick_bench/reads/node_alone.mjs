// @ts-nocheck
// Node without Pyodide. The thread pool's size is fixed at the start, so each needs a process.
//   node_alone.mjs facts
//   node_alone.mjs STYLE ORDER READS AT_ONCE
import { pathToFileURL } from "node:url";
import { environment, open, queueOrder } from "./node_file.mjs";

const [style, order, ...sizes] = process.argv.slice(2);
const file = open("hello.txt");

if (style === "facts") {
  console.log(JSON.stringify({ environment: environment(), order: await queueOrder(file) }));
} else {
  const { sample, Tally } = await import(pathToFileURL("styles.mjs"));
  const [reads, atOnce] = sizes.map(Number);
  // Warms up the process's table of open files, which is slow to grow, and then the style's code.
  await sample("callback", order, file, new Tally(), reads, atOnce);
  await sample(style, order, file, new Tally(), Math.ceil(reads / 5), atOnce);
  console.log(await sample(style, order, file, new Tally(), reads, atOnce));
}
