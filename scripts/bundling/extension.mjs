// Bundles the VS Code extension, and packs it as target/toscope.vsix.
//
// node scripts/bundling/extension.mjs [--debug]

import { execFileSync } from "node:child_process";
import { copyFile, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { bundle } from "./bundle.mjs";
import { elementStyles } from "./element.mjs";
import { notices } from "./notices.mjs";
import { writeOnDemand } from "./on-demand.mjs";
import { compile, FOLDER } from "./wasm.mjs";

const SOURCE = "editors/vscode";
const STAGE = join(FOLDER, "extension");
const OUT = join(STAGE, "out");

const isRelease = !process.argv.includes("--debug");
await rm(STAGE, { recursive: true, force: true });
const [server, page, worker, viewer] = ["server", "page", "worker", "viewer"].map((bin) => ({
  bin,
  ...compile(bin, OUT, isRelease),
}));
const onDemand = writeOnDemand(OUT, isRelease);
const { codec, ...parts } = onDemand.names;
const shared = {
  outdir: OUT,
  entryNames: "[name]",
  minify: isRelease,
  bindings: {
    ...onDemand.bindings,
    ...Object.fromEntries(
      [server, page, worker, viewer].map((it) => [`${it.bin}.js`, it.bindings]),
    ),
  },
};

const workers = await bundle(
  {
    server: `${SOURCE}/src/server/main.ts`,
    "diagram-worker": `${SOURCE}/src/webview/worker.ts`,
    "package-worker": "app/web/embed/worker.ts",
  },
  { ...shared, format: "iife" },
);
const extension = await bundle([`${SOURCE}/src/extension.ts`], {
  ...shared,
  format: "cjs",
  external: ["vscode"],
  define: { SERVER_WASM: server.name, PART_FILES: parts },
});
const { CODEC_WASM, ...ofParts } = onDemand.define;
const pages = await bundle(
  ["diagram", "package"].flatMap((it) =>
    ["ts", "css"].map((end) => `${SOURCE}/src/webview/${it}.${end}`),
  ),
  {
    ...shared,
    texts: { "viewer.css": await elementStyles(isRelease) },
    define: {
      CODEC_WASM,
      PAGE_WASM: page.name,
      VIEWER_WASM: viewer.name,
      COMPARER_WASM: worker.name,
      // No element here compares.
      COMPARER_WORKER: "",
      HAS_EDITOR: false,
      WORKER_FILES: {
        ...ofParts,
        DIAGRAM_WORKER: "diagram-worker.js",
        VIEWER_WORKER: "package-worker.js",
      },
    },
  },
);

const { devDependencies, ...manifest } = JSON.parse(await readFile(`${SOURCE}/package.json`));
await writeFile(join(STAGE, "package.json"), JSON.stringify(manifest, null, 2));
await writeFile(join(STAGE, ".vscodeignore"), "");
await copyFile(`${SOURCE}/README.md`, join(STAGE, "README.md"));
await copyFile("LICENSE", join(STAGE, "LICENSE"));
await copyFile("static/icons/apple.png", join(STAGE, "icon.png"));
const inputs = [workers, extension, pages].flatMap((it) => it.inputs);
await writeFile(join(STAGE, "third-party-notices.txt"), await notices(inputs));

const vsce = join(process.cwd(), SOURCE, "node_modules/@vscode/vsce/vsce");
const options = ["--no-dependencies", "--allow-missing-repository", "--out", "../toscope.vsix"];
execFileSync(process.execPath, [vsce, "package", ...options], { cwd: STAGE, stdio: "inherit" });
