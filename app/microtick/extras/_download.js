// The JavaScript side of download.py.
export default function () {
  return {
    /** @type {(name: string, parts: BlobPart[]) => void} */
    save(name, parts) {
      // Under any other type, a browser may add to the name.
      const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
  };
}
