// @ts-nocheck
// Runs JavaScript twins. It answers as the Python worker does, with "print", "error" and "done".
import { compile, lineOf, spell } from "./lab/execute.js";

const QUIET_MS = 10;
const post = postMessage.bind(globalThis);
const later = setTimeout.bind(globalThis);
const { port1, port2 } = new MessageChannel();
const knock = port2.postMessage.bind(port2);

const waiting = new Set(); // timers and frames that are yet to fire
let activity = 0;
let run;

function send(event) {
  if (!run.over) post(JSON.stringify({ t: performance.now() - run.began, ...event }));
}

function finish(reason) {
  if (reason) send({ type: "error", message: reason, line: null, limit: true });
  send({ type: "done" });
  run.over = true;
}

function fail(error, line = lineOf(error)) {
  if (run.failed) return;
  run.failed = true;
  const message = spell(error).slice(0, 600);
  send({ type: "error", message: line ? `Line ${line}: ${message}` : message, line });
}

function print(...values) {
  if (run.over) return;
  activity++;
  const { lines, characters } = run.limits;
  const text = values.map(spell).join(" ");
  const limit = (count, unit) =>
    finish(`Stopped at the limit of ${count.toLocaleString("en")} ${unit} of output.`);
  for (const line of text.slice(0, characters - run.characters).split("\n")) {
    if (++run.lines > lines) return limit(lines, "lines");
    send({ type: "print", text: line });
  }
  run.characters += text.length + 1;
  if (run.characters > characters) limit(characters, "characters");
}

// The real functions do the scheduling. These only keep count, to know when all is over.
function count(start, stop, family, repeats = false) {
  const [realStart, realStop] = [globalThis[start], globalThis[stop]];
  if (!realStart) return;
  globalThis[start] = (fn, ...rest) => {
    if (typeof fn !== "function") throw new TypeError(`${start} needs a function, not ${fn}`);
    const fire = (...values) => {
      activity++;
      if (!repeats) waiting.delete(family + id);
      fn(...values);
    };
    const id = realStart(fire, ...rest);
    waiting.add(family + id);
    return id;
  };
  globalThis[stop] = (id) => {
    waiting.delete(family + id);
    realStop(id);
  };
}

async function endWhenQuiet() {
  let seen;
  do {
    seen = activity;
    await new Promise((resolve) => later(resolve, QUIET_MS));
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      knock(0);
    });
  } while (waiting.size || seen !== activity);
  finish();
}

count("setTimeout", "clearTimeout", "timer");
count("setInterval", "clearInterval", "timer", true);
count("requestAnimationFrame", "cancelAnimationFrame", "frame");
const { postMessage: realPost } = MessagePort.prototype;
MessagePort.prototype.postMessage = function (...values) {
  activity++;
  realPost.apply(this, values);
};
for (const name of ["log", "info", "warn", "error", "debug"]) console[name] = print;

// Only an uncaught syntax error tells its line, so that too arrives here.
addEventListener("error", (event) => {
  event.preventDefault();
  const own = run.compiled ? lineOf(event.error) : Math.min(event.lineno, run.length);
  fail(event.error ?? event.message, own || null);
});
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  fail(event.reason);
});
addEventListener("message", ({ data }) => {
  const { code, limits } = JSON.parse(data.argument);
  const length = code.split("\n").length;
  run = { limits, length, began: performance.now(), lines: 0, characters: 0 };
  endWhenQuiet();
  const program = compile(code);
  run.compiled = true;
  program().catch(fail);
});
post(JSON.stringify({ type: "done" }));
