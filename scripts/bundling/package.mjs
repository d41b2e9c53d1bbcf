// Writes lib/, which is all that the npm package holds besides its README and licence.

import { copyFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { bundleElement, PARTS } from "./element.mjs";
import { notices } from "./notices.mjs";
import { compile } from "./wasm.mjs";

const LIB = "lib";

await rm(LIB, { recursive: true, force: true });
const wasm = compile("package", join(LIB, PARTS), true);
const entries = { index: "app/web/package/index.ts", embed: "app/web/embed/embed.ts" };
const { inputs } = await bundleElement(LIB, entries, {
  isRelease: true,
  define: { HAS_EDITOR: false, PACKAGE_WASM: `./${wasm.name}` },
  glue: { "package.js": wasm.bindings },
});
await copyFile("app/web/api/toscope.d.ts", join(LIB, "index.d.ts"));
await writeFile(join(LIB, "third-party-notices.txt"), await notices(inputs));
