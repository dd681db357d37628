// The types that the loader's files share.

declare module "microtick:library" {
  const libraryModules: Record<string, Function>;
  export default libraryModules;
}

declare module "microtick:pyodide" {
  export function loadPyodide(options: object): Promise<any>;
}

/** What the build tells the loader. */
interface Config {
  /** The archives that Python needs beside the standard library. */
  archives: string[];
  /** The archives that it starts without, by their roles in files.json. */
  deferred?: Record<string, string>;
  /** Where each file of the runtime is published, its further parts, and its size. Not in one file. */
  files: Record<string, { path: string; more?: string[]; bytes: number }>;
  /** A digest of each of the app's own files. */
  assets: Record<string, string>;
  /** The modules of microtick that every start imports. */
  preload: string[];
  /** Import statements, for the snapshot. */
  imports?: string[];
  lock: object;
  workers?: boolean;
  warnings?: boolean;
  /** False for browser tests, which import main.py themselves. */
  main?: boolean;
  /** Under `microtick serve`: a digest of the app's files, and why they could not be built. */
  version?: string;
  problem?: string;
  /** Under `microtick serve`: a checksum of index.html, and of each file that Python can read. */
  page?: number;
  python?: Record<string, number>;
  /** The runtime's file for each of the app's js_modules, and the style sheets among them. */
  modules?: Record<string, string>;
  styles?: string[];
}

/** Where a page or a worker gets the runtime's files. */
interface Files {
  url(name: string): Promise<string>;
  bytes(name: string): Promise<Uint8Array<ArrayBuffer>>;
  /** From a server: compiles the WebAssembly, which may have begun as it arrived. */
  compile?(bytes: Uint8Array<ArrayBuffer>): Promise<WebAssembly.Module>;
  /** From a server: a function that gives a deferred archive at once, and whether it is gzipped. */
  deferred?(name: string): Promise<() => [Uint8Array, boolean]>;
  /** As it can be sent to a worker. */
  find(name: string): Promise<Blob | Uint8Array<ArrayBuffer> | string>;
}
