// Writes out a zip of the build's own, whose files are not compressed. Python would take a hundred
// times as long.

/** @type {(FS: any, zip: Uint8Array, folder: string) => void} */
export function unzip(FS, zip, folder) {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  FS.mkdirTree(folder);
  for (let at = 0; view.getUint32(at, true) === 0x04034b50; ) {
    const nameEnd = at + 30 + view.getUint16(at + 26, true);
    const start = nameEnd + view.getUint16(at + 28, true);
    const path = `${folder}/${new TextDecoder().decode(zip.subarray(at + 30, nameEnd))}`;
    at = start + view.getUint32(at + 18, true);
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, zip.subarray(start, at), { canOwn: true });
  }
}
