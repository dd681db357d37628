// @ts-nocheck
// Runs JavaScript programs. It answers as the Python worker does, with each event as it happens.
import { lineOf, Recorder } from "../../trace/js/recorder.js";
import { spell } from "./lab/spell.js";

const QUIET_MS = 10;
const post = postMessage.bind(globalThis);
const later = setTimeout.bind(globalThis);
const { port1, port2 } = new MessageChannel();
const knock = port2.postMessage.bind(port2);
const originals = {};

let run;

function finish(reason) {
  if (reason) run.recorder.note({ type: "error", message: reason, line: null, limit: true });
  run.recorder.note({ type: "done" });
  run.over = true;
  run.recorder.stop();
  Object.assign(globalThis, originals);
}

function fail(error) {
  if (run.failed) return;
  run.failed = true;
  const line = lineOf(error);
  const message = spell(error).slice(0, 600);
  run.recorder.note({ type: "error", message: line ? `Line ${line}: ${message}` : message, line });
}

function print(...values) {
  if (run.over) return;
  const { lines, characters } = run.limits;
  const text = values.map(spell).join(" ");
  const limit = (count, unit) =>
    finish(`Stopped at the limit of ${count.toLocaleString("en")} ${unit} of output.`);
  for (const line of text.slice(0, characters - run.characters).split("\n")) {
    if (++run.lines > lines) return limit(lines, "lines");
    run.recorder.note({ type: "print", text: line });
  }
  run.characters += text.length + 1;
  if (run.characters > characters) limit(characters, "characters");
}

async function endWhenQuiet({ recorder }) {
  let seen;
  do {
    seen = recorder.activity;
    await new Promise((resolve) => later(resolve, QUIET_MS));
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      knock(0);
    });
  } while (recorder.waiting.size || seen !== recorder.activity);
  finish();
}

const { postMessage: realPost } = MessagePort.prototype;
MessagePort.prototype.postMessage = function (...values) {
  run.recorder.activity++;
  realPost.apply(this, values);
};
for (const name of ["log", "info", "warn", "error", "debug"]) console[name] = print;

addEventListener("error", (event) => {
  event.preventDefault();
  fail(event.error ?? event.message);
});
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  fail(event.reason);
});
addEventListener("message", ({ data }) => {
  const { code, limits, trace } = JSON.parse(data.argument);
  const mine = { limits, lines: 0, characters: 0 };
  mine.recorder = new Recorder((event) => mine.over || post(JSON.stringify(event)), trace);
  run = mine;
  for (const [name, fn] of Object.entries(run.recorder.globals)) {
    originals[name] ??= globalThis[name];
    globalThis[name] = fn;
  }
  endWhenQuiet(run);
  run.recorder.run(code).catch(fail);
});
post(JSON.stringify({ type: "done" }));
