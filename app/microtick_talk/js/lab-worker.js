// @ts-nocheck
// Runs JavaScript programs. It answers as the Python worker does, with each event as it happens.
import likeAPage from "../lab/recorder/js/like-a-page.js";
import { lineOf, Recorder } from "../lab/recorder/js/recorder.js";
import { makeConsole, spell } from "./lab/console.js";

const QUIET_MS = 10;
const PULSE_MS = 100;
const OF_NODE = /^(process|(set|clear)Immediate|require|module|exports|Buffer|__\w+)$/;
const WHERE_SHOWN =
  "The order of process.nextTick and setImmediate is shown in the Await chapter, under “Going further”.";
const post = postMessage.bind(globalThis);
const later = setTimeout.bind(globalThis);
const { port1, port2 } = new MessageChannel();
const knock = port2.postMessage.bind(port2);
const originals = {};

let run;
likeAPage();

function finish(reason, line = null) {
  if (reason) run.recorder.note({ type: "error", message: reason, line, limit: true });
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

function print(text) {
  if (run.over) return;
  const { lines, characters } = run.limits;
  const limit = (count, unit) =>
    finish(`Stopped at the limit of ${count.toLocaleString("en")} ${unit} of output.`);
  for (const line of text.slice(0, characters - run.characters).split("\n")) {
    if (++run.lines > lines) return limit(lines, "lines");
    run.recorder.note({ type: "print", text: line });
  }
  run.characters += text.length + 1;
  if (run.characters > characters) limit(characters, "characters");
}

function onForeign(name, line, asks) {
  const ofNode = `${name} is Node’s, and a browser does not have it.`;
  if (!OF_NODE.test(name)) {
    run.recorder.notice(
      `The lab does not wait for what ${name} starts, so output may be missing.`,
      line,
    );
  } else if (asks) {
    run.recorder.notice(ofNode, line);
  } else {
    finish(`Line ${line}: ${ofNode} ${WHERE_SHOWN}`, line);
  }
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
globalThis.global = globalThis;
delete globalThis.name; // Node has none, so `this.name` in a detached method is undefined
setInterval(
  () => run?.over === false && post(JSON.stringify({ computed: run.recorder.computed })),
  PULSE_MS,
);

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
  const mine = { limits, lines: 0, characters: 0, over: false };
  mine.recorder = new Recorder((event) => mine.over || post(JSON.stringify(event)), trace);
  mine.recorder.isAlone = true;
  mine.recorder.onForeign = onForeign;
  mine.recorder.onUncaught = fail;
  run = mine;
  const amend = (...amended) => mine.over || post(JSON.stringify({ amended }));
  Object.assign(console, makeConsole(print, amend, mine.recorder.notice));
  for (const [name, fn] of Object.entries(run.recorder.globals)) {
    originals[name] ??= globalThis[name];
    globalThis[name] = fn;
  }
  endWhenQuiet(run);
  run.recorder.run(code).catch(fail);
});
post(JSON.stringify({ type: "done" }));
