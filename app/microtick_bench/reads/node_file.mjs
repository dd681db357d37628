// @ts-nocheck
// The file that Node's variants read, and what else only Node can tell.
import { readFile, readFileSync } from "node:fs";
import { readFile as readFilePromised } from "node:fs/promises";
import { availableParallelism, cpus } from "node:os";

export const open = (path) => ({
  read: (done) => readFile(path, "utf8", done),
  promised: () => readFilePromised(path, "utf8"),
  readSync: () => readFileSync(path, "utf8"),
});

export function environment() {
  // Node raises its limit on open files as it starts, so the parent's own says little.
  const limit = process.report.getReport().userLimits?.open_files?.soft;
  return {
    node: process.versions.node,
    processor: cpus()[0]?.model.trim() || "an unnamed processor",
    cores: availableParallelism(),
    open_files_limit: typeof limit === "number" ? limit : null,
  };
}

function race() {
  return new Promise((resolve) => {
    const ran = [];
    const note = (name) => () => ran.push(name) === 4 && resolve(ran);
    setTimeout(note("setTimeout"), 0);
    setImmediate(note("setImmediate"));
    Promise.resolve().then(note("promise"));
    process.nextTick(note("process.nextTick"));
  });
}

// Both start as a read ends. From the top of a script, the timer and setImmediate would race.
export async function queueOrder(file) {
  return {
    callback: await new Promise((resolve) => file.read(() => resolve(race()))),
    promise: await file.promised().then(race),
  };
}
