// Trunk's last step: bundles the glue, the WebAssembly and the styles, and links them from the page.
//
// Every file is named after its content, and the page holds the name of its worker. So whatever a
// cache has kept, a page only ever meets the worker of its own build.

import { readFile, rm, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { build } from "esbuild";
import { notices } from "./notices.mjs";
import { release } from "./offline.mjs";

const site = resolve(process.env.TRUNK_STAGING_DIR);

/** Resolves `toscope:NAME` to the file that wasm-bindgen wrote. */
const bindings = {
  name: "bindings",
  setup(bundler) {
    bundler.onResolve({ filter: /^toscope:/ }, ({ path }) => ({
      path: join(site, path.split(":")[1]),
    }));
  },
};

/** Returns the name of the entry's own file, all that was written, and the files that went in. */
async function bundle(entry, options = {}) {
  const { metafile } = await build({
    entryPoints: [entry],
    outdir: site,
    entryNames: "[name]-[hash]",
    chunkNames: "[name]-[hash]",
    bundle: true,
    format: "esm",
    minify: process.env.TRUNK_PROFILE === "release",
    legalComments: "none",
    loader: { ".wasm": "file", ".yaml": "text" },
    plugins: [bindings],
    metafile: true,
    ...options,
  });
  const { outputs, inputs } = metafile;
  return { main: basename(outputOf(outputs, entry)), outputs, inputs: Object.keys(inputs) };
}

function outputOf(outputs, entry) {
  return Object.keys(outputs).find((path) => outputs[path].entryPoint === entry);
}

/** The files that `entries` cannot run without. What they import on demand is left out. */
function needs({ outputs }, entries) {
  const paths = new Set(entries.map((entry) => outputOf(outputs, entry)));
  for (const path of paths) {
    for (const { path: needed, kind } of outputs[path].imports) {
      if (kind !== "dynamic-import") paths.add(needed);
    }
  }
  return [...paths].map((path) => basename(path));
}

const worker = await bundle("app/web/worker.ts");
const page = await bundle("app/web/page.ts", {
  splitting: true,
  define: { WORKER_FILE: JSON.stringify(worker.main) },
});
const styles = await bundle("static/styles/app.css");

const preload = (name) =>
  name.endsWith(".wasm")
    ? `<link rel="preload" href="${name}" as="fetch" type="application/wasm" crossorigin>`
    : `<link rel="modulepreload" href="${name}">`;
const links = [
  `<link rel="stylesheet" href="${styles.main}">`,
  ...needs(page, ["app/web/page.ts", "app/web/editor/index.ts"]).map(preload),
  `<script type="module" src="${page.main}"></script>`,
];
const index = join(site, "index.html");
// Trunk leaves the page's own tag behind when it injects no script for it.
let html = (await readFile(index, "utf8")).replace(/\s*<link data-trunk[^>]*>/g, "");
// `trunk serve` reloads the page from an inline script, which the policy would refuse, and must not
// be answered from a cache.
const isWatched = html.includes("__TRUNK_ADDRESS__");
if (isWatched) {
  html = html
    .replace("script-src", "script-src 'unsafe-inline'")
    .replace("connect-src", "connect-src ws:");
}
await writeFile(index, html.replace(/\s*<\/head>/, `\n    ${links.join("\n    ")}\n  </head>`));

await writeFile(join(site, "third-party-notices.txt"), await notices(page.inputs));
for (const name of ["page.js", "page_bg.wasm", "worker.js", "worker_bg.wasm"]) {
  await rm(join(site, name));
}
if (!isWatched) await release(site);
