// Trunk's last step: bundles the glue, the WebAssembly and the styles, and links them from the pages.
//
// Every file is named after its content, and the page holds the name of its worker. So whatever a
// cache has kept, a page only ever meets the worker of its own build.

import { copyFile, readFile, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { bundle } from "./bundle.mjs";
import { bundleElement, PARTS } from "./element.mjs";
import { notices } from "./notices.mjs";
import { release } from "./offline.mjs";
import { writeOnDemand } from "./on-demand.mjs";
import { checkSizes } from "./sizes.mjs";
import { shrunk } from "./wasm.mjs";

const [PAGE, WORKER, EDITOR] = ["page", "worker", "editor/index"].map((it) => `app/web/${it}.ts`);
const [STYLES, FRAME_STYLES] = ["app", "frame"].map((it) => `static/styles/${it}.css`);
const BOUND = ["page.js", "page_bg.wasm", "worker.js", "worker_bg.wasm"];

const site = resolve(process.env.TRUNK_STAGING_DIR);
const isRelease = process.env.TRUNK_PROFILE === "release";
const onDemand = writeOnDemand(site, isRelease);
const bindings = {
  ...Object.fromEntries(BOUND.map((name) => [name, site])),
  ...onDemand.bindings,
};
const shared = {
  outdir: site,
  bindings,
  minify: isRelease,
  define: onDemand.define,
};

for (const name of BOUND)
  if (isRelease && name.endsWith(".wasm"))
    await copyFile(shrunk(join(site, name)), join(site, name));
const worker = await bundle([WORKER], shared);
const define = { ...shared.define, WORKER_FILE: worker.nameOf(WORKER) };
const page = await bundle([PAGE], { ...shared, splitting: true, define });
const styles = await bundle([STYLES], shared);
for (const name of BOUND) await rm(join(site, name));

// Trunk leaves the page's own tag behind when it injects no script for it.
let html = (await readFile(join(site, "index.html"), "utf8")).replace(
  /\s*<link data-trunk[^>]*>/g,
  "",
);
// `trunk serve` reloads the page from an inline script, which the policy would refuse, and must not
// be answered from a cache.
const isWatched = html.includes("__TRUNK_ADDRESS__");
if (isWatched) {
  html = html
    .replace("script-src", "script-src 'unsafe-inline'")
    .replace("connect-src", "connect-src ws:");
}
await writePage(
  "index.html",
  html,
  styles.nameOf(STYLES),
  page.nameOf(PAGE),
  page.needs(PAGE, EDITOR),
);
await writeFile(join(site, "third-party-notices.txt"), await notices(page.inputs));
// The element comes after this, since the app has no use for it offline.
const kept = isWatched ? [] : await release(site);

const entries = { embed: "app/web/embed/embed.ts" };
const element = await bundleElement(site, entries, { isRelease, define: { HAS_EDITOR: true } });
const frame = await bundle(["app/web/embed/iframe.ts", FRAME_STYLES], {
  outdir: join(site, PARTS),
  minify: isRelease,
});
await writePage(
  "viewer.html",
  await readFile("static/viewer.html", "utf8"),
  `${PARTS}/${frame.nameOf(FRAME_STYLES)}`,
  ["embed.js", `${PARTS}/${frame.nameOf("app/web/embed/iframe.ts")}`],
  [],
);

if (isRelease && !isWatched) {
  checkSizes(site, [
    ["embed.js", element.script, 5],
    ["A viewer", element.viewer, 1690],
    ["A viewer of a CSAR", element.archiveViewer, 1730],
    ["An editable element", element.editable, 1840],
    [
      "The app, until it can be typed in",
      ["index.html", styles.nameOf(STYLES), ...page.needs(PAGE, EDITOR)],
      1200,
    ],
    ["The engine for patterns", [onDemand.names.patterns], 400],
    ["The engine for schemas", [onDemand.names.schemas], 790],
    ["The types of ETSI SOL001", [onDemand.names.sol001], 12],
    ["The base types of Cloudify", [onDemand.names.cloudify], 4],
    ["The app, whole", kept, 4900],
  ]);
}

function writePage(name, html, stylesheet, scripts, preloads) {
  const preload = (name) =>
    name.endsWith(".wasm")
      ? `<link rel="preload" href="${name}" as="fetch" type="application/wasm" crossorigin>`
      : `<link rel="modulepreload" href="${name}">`;
  const links = [
    `<link rel="stylesheet" href="${stylesheet}">`,
    ...preloads.map(preload),
    ...[scripts].flat().map((script) => `<script type="module" src="${script}"></script>`),
  ];
  const head = `\n    ${links.join("\n    ")}\n  </head>`;
  return writeFile(join(site, name), html.replace(/\s*<\/head>/, head));
}
