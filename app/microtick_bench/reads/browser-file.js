// @ts-nocheck
// The file that the browser's variants read.
import { TEXT } from "./styles.js";

export * from "./styles.js";

const PREFIX = "microtick-reads-";
const ABANDONED_MS = 3_600_000;

// FileReader is the browser's read with callbacks, and Blob.text() its read with a promise.
const readable = (blob, kind, remove) => ({
  kind,
  remove,
  read(done) {
    const reader = new FileReader();
    reader.onloadend = () => done(reader.error, reader.result);
    reader.readAsText(blob);
  },
  promised: () => blob.text(),
});

// A tab that is closed during a run cannot remove its file.
async function sweep(root) {
  for await (const name of root.keys()) {
    const made = name.startsWith(PREFIX) && Number.parseInt(name.slice(PREFIX.length), 10);
    if (made && Date.now() - made > ABANDONED_MS) await root.removeEntry(name).catch(() => {});
  }
}

export async function open() {
  const name = `${PREFIX}${Date.now()}-${Math.random().toString(36).slice(2)}`;
  let root;
  const remove = async () => root?.removeEntry(name).catch(() => {});
  try {
    root = await navigator.storage.getDirectory();
    await sweep(root);
    const handle = await root.getFileHandle(name, { create: true });
    const writer = await handle.createWritable();
    await writer.write(TEXT);
    await writer.close();
    return readable(await handle.getFile(), "opfs", remove);
  } catch {
    // There is no private file system on file://, on plain http, or in some private windows.
    await remove();
    return readable(new Blob([TEXT]), "blob", () => {});
  }
}
