// Runs modules of app/web in Node.js, with the codec that the site's build has left.

import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { bundle } from "../scripts/bundling/bundle.mjs";
import { FOLDER } from "../scripts/bundling/wasm.mjs";

/** Gives the exports of all `modules`, which are paths in app/web. */
export async function loadGlue(modules) {
  const bindings = join(FOLDER, "bindings", "codec");
  const codec = await readFile(join(bindings, "codec_bg.wasm"), "base64");
  const folder = await mkdtemp(join(tmpdir(), "toscope-"));
  const outfile = join(folder, "glue.mjs");
  await bundle([], {
    stdin: {
      contents: modules.map((path) => `export * from "./${path}";`).join("\n"),
      resolveDir: fileURLToPath(new URL("../app/web", import.meta.url)),
    },
    entryNames: "[name]",
    outfile,
    bindings: { "codec.js": bindings },
    define: { CODEC_WASM: `data:application/wasm;base64,${codec}` },
  });
  return import(pathToFileURL(outfile)).finally(() => rm(folder, { recursive: true }));
}
