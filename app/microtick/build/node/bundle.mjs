// Bundles each entry into one file that imports nothing.
import { createRequire } from "node:module";
import { join } from "node:path";

const { modules, out, entries } = JSON.parse(process.argv[2]);
const esbuild = createRequire(join(modules, "index.js"))("esbuild");

await esbuild.build({
  entryPoints: entries,
  outdir: out,
  nodePaths: [modules],
  bundle: true,
  format: "esm",
  minifyWhitespace: true,
  legalComments: "eof",
  loader: { ".woff2": "dataurl" },
  logLevel: "error",
});
