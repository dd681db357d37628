// Sends text to the terminal of `microtick serve`, in its order.
import names from "../../loader/files.json";

const ADDRESS = new URL(names.terminal, import.meta.url);
const [MOST_WAITING, MOST_CHARACTERS] = [5000, 20_000];

/** @type {["stdout" | "stderr", string][]} */
const waiting = [];
let dropped = 0;
/** @type {Promise<void> | undefined} */
let sending;

async function sendAll() {
  while (waiting.length) {
    const batch = waiting.splice(0);
    if (dropped)
      batch.push(["stderr", `microtick: ${dropped} more lines are in the browser's console`]);
    dropped = 0;
    const headers = { "Content-Type": "application/json" };
    await fetch(ADDRESS, { method: "POST", headers, body: JSON.stringify(batch) }).catch(() => {});
  }
  sending = undefined;
}

/** @type {(stream: "stdout" | "stderr", text: string) => void} */
export function send(stream, text) {
  const half = MOST_CHARACTERS / 2;
  const cut =
    text.length > MOST_CHARACTERS ? `${text.slice(0, half)} … ${text.slice(-half)}` : text;
  // A flood of prints must not crowd out the error that follows it.
  if (waiting.length < MOST_WAITING * (stream === "stderr" ? 2 : 1)) waiting.push([stream, cut]);
  else dropped++;
  sending ??= sendAll();
}

export const allSent = () => sending;
