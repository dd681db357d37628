// @ts-nocheck
// Bundles each entry into one file that imports nothing.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const { modules, out, entries, libraryModules, loader, root, format, sourcemap } = JSON.parse(
  process.argv[2],
);
const esbuild = createRequire(join(modules, "index.js"))("esbuild");

// The module "microtick:library" holds each of the library's JavaScript modules, by its path.
const listed = Object.entries(libraryModules).map((pair) =>
  pair.map((text) => JSON.stringify(text)),
);
const contents = `${listed.map(([, file], i) => `import module${i} from ${file};`).join("")}
  export default {${listed.map(([name], i) => `${name}: module${i}`)}};`;
const provideLibrary = {
  name: "library",
  setup(build) {
    build.onResolve({ filter: /^microtick:library$/ }, ({ path }) => ({ path, namespace: "made" }));
    build.onLoad({ filter: /./, namespace: "made" }, () => ({ contents, resolveDir: modules }));
  },
};

// "microtick:pyodide" is Pyodide's loader, with a `fetch` of ours in its scope.
const providePyodide = {
  name: "pyodide",
  setup(build) {
    build.onResolve({ filter: /^microtick:pyodide$/ }, ({ path }) => ({
      path,
      namespace: "pyodide",
    }));
    build.onLoad({ filter: /./, namespace: "pyodide" }, () => ({
      contents: `import { fetch } from "./python/pyodide-fetch.js";
        ${readFileSync(join(modules, "pyodide", "pyodide.mjs"), "utf8").replace(/^\/\/# .*/m, "")}`,
      resolveDir: loader,
    }));
  },
};

// One line for the command to show: where, and what.
function fail({ errors: [{ text, location }] }) {
  const missing = /^Could not resolve "((?:@[^/]+\/)?[^./][^/"]*)/.exec(text)?.[1];
  const advice = missing ? `. Run \`npm install ${missing}\` in ${root}` : "";
  console.error(`${location ? `${location.file}, line ${location.line}: ` : ""}${text}${advice}`);
  process.exit(1);
}

const asData = ".woff2 .woff .ttf .otf .png .jpg .jpeg .gif .svg .webp .avif".split(" ");
const building = esbuild.build({
  absWorkingDir: root,
  plugins: [provideLibrary, providePyodide],
  external: ["node:*", "ws"],
  entryPoints: entries,
  outdir: out,
  nodePaths: [modules],
  bundle: true,
  format,
  sourcemap,
  jsx: "automatic",
  minifyWhitespace: true,
  legalComments: "eof",
  define: { "process.env.NODE_ENV": '"production"' },
  loader: Object.fromEntries(asData.map((suffix) => [suffix, "dataurl"])),
  logLevel: "silent",
});
await building.catch(fail);
