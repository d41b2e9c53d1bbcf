// Bundles the element, for the site or for the npm package.

import { join } from "node:path";
import { build } from "esbuild";
import { bundle } from "./bundle.mjs";
import { writeOnDemand } from "./on-demand.mjs";
import { compile } from "./wasm.mjs";

const WEB = "app/web";
/** In this folder lies all but the entries, whose names stay the same in every release. */
export const PARTS = "embed";

/**
 * `entries` maps names in `folder` to their sources. `glue` is more wasm-bindgen output that they
 * import. Gives what went in, and the paths in `folder` of what is loaded.
 */
export async function bundleElement(folder, entries, { isRelease, define, glue }) {
  const parts = join(folder, PARTS);
  const wasm = compile("viewer", parts, isRelease);
  const comparer = compile("worker", parts, isRelease);
  const onDemand = writeOnDemand(parts, isRelease);
  const shared = {
    bindings: {
      ...glue,
      ...onDemand.bindings,
      "viewer.js": wasm.bindings,
      "worker.js": comparer.bindings,
    },
    minify: isRelease,
  };
  const workerEntry = `${WEB}/embed/worker.ts`;
  const comparerEntry = `${WEB}/embed/comparing-worker.ts`;
  const worker = await bundle([workerEntry, comparerEntry], {
    ...shared,
    outdir: parts,
    format: "iife",
  });
  const element = await bundle(entries, {
    ...shared,
    outdir: folder,
    entryNames: "[name]",
    chunkNames: `${PARTS}/[name]-[hash]`,
    splitting: true,
    texts: { "viewer.css": await elementStyles(isRelease) },
    define: {
      ...define,
      ...onDemand.define,
      VIEWER_WASM: `./${wasm.name}`,
      VIEWER_WORKER: `./${worker.nameOf(workerEntry)}`,
      COMPARER_WASM: `./${comparer.name}`,
      COMPARER_WORKER: `./${worker.nameOf(comparerEntry)}`,
    },
  });
  const binary = [wasm.name, worker.nameOf(workerEntry)].map((name) => `${PARTS}/${name}`);
  const loads = (...more) => {
    const modules = [entries.embed, `${WEB}/embed/runtime.ts`, ...more.map((it) => `${WEB}/${it}`)];
    return [...element.needs(...modules), ...binary];
  };
  return {
    inputs: element.inputs,
    script: element.needs(entries.embed),
    viewer: loads(),
    archiveViewer: loads("archive/zip-reader.ts"),
    editable: loads("embed/editor.ts"),
  };
}

export async function elementStyles(isRelease) {
  const entryPoints = ["static/styles/element.css"];
  const { outputFiles } = await build({
    entryPoints,
    bundle: true,
    minify: isRelease,
    write: false,
  });
  return outputFiles[0].text;
}
