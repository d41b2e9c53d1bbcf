// Writes what every host loads on demand: three binaries, and the facts of the on-demand profiles.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { compile, digest } from "./wasm.mjs";

const PROFILES = "core/syntax/profiles/on-demand";

/** Gives their names in `folder`, and the `bindings` and `define` of a script there. */
export function writeOnDemand(folder, isRelease) {
  const [names, bindings, define] = [{}, {}, {}];
  for (const bin of ["codec", "patterns", "schemas"]) {
    const wasm = compile(bin, folder, isRelease);
    names[bin] = wasm.name;
    bindings[`${bin}.js`] = wasm.bindings;
    define[`${bin.toUpperCase()}_WASM`] = `./${wasm.name}`;
  }
  for (const file of readdirSync(PROFILES)) {
    const [id, content] = [basename(file, ".facts"), readFileSync(join(PROFILES, file))];
    // Servers compress what they know to be text.
    names[id] = `${id}-${digest(content)}.txt`;
    writeFileSync(join(folder, names[id]), content);
    define[`${id.toUpperCase()}_FACTS`] = `./${names[id]}`;
  }
  return { names, bindings, define };
}
