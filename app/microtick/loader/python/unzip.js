// Puts the files of one of the build's zips, which are not compressed, in Emscripten's file system.
// Python would take a hundred times as long, and `FS.writeFile`, which looks up each path, ten.

const FILE = 0o100666;
const FOLDER = 0o40777;

/** @type {(FS: any, zip: Uint8Array, folder: string, only?: string[]) => void} */
export function unzip(FS, zip, folder, only) {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const decoder = new TextDecoder();
  /** @type {(parent: any, name: string, mode: number) => any} */
  const nodeIn = (parent, name, mode) =>
    Object.hasOwn(parent.contents, name)
      ? parent.contents[name]
      : FS.filesystems.MEMFS.createNode(parent, name, mode, 0);

  FS.mkdirTree(folder);
  const top = FS.lookupPath(folder).node;
  for (let at = 0; view.getUint32(at, true) === 0x04034b50; ) {
    const nameEnd = at + 30 + view.getUint16(at + 26, true);
    const start = nameEnd + view.getUint16(at + 28, true);
    const path = decoder.decode(zip.subarray(at + 30, nameEnd));
    at = start + view.getUint32(at + 18, true);
    if (only && !only.includes(`${folder}/${path}`)) continue;
    const names = path.split("/");
    const file = names.reduce(
      (parent, name, depth) => nodeIn(parent, name, depth < names.length - 1 ? FOLDER : FILE),
      top,
    );
    file.contents = zip.subarray(start, at);
    file.usedBytes = at - start;
  }
}
