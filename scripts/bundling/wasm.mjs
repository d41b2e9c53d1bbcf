// Takes WebAssembly from Cargo to the browser, and makes it small.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

const TARGET = "wasm32-unknown-unknown";
export const FOLDER = resolve(process.env.CARGO_TARGET_DIR ?? "target");
const FEATURES = ["--enable-bulk-memory", "--enable-simd", "--enable-nontrapping-float-to-int"];
/** Inlining and merging save bytes that gzip would have saved anyway, and cost it more. */
const PASSES = [
  "-Oz",
  "--one-caller-inline-max-function-size=0",
  "--skip-pass=merge-similar-functions",
  "--zero-filled-memory",
  // gzip sees only the last 32 KB, and functions of like names have like code.
  "--reorder-functions-by-name",
];

const run = (program, ...options) => execFileSync(program, options, { stdio: "inherit" });
export const digest = (bytes) =>
  createHash("sha256").update(bytes).digest("hex").slice(0, 8).toUpperCase();

/** The content and the glue of each binary that has been built. */
const built = new Map();

/**
 * Does for a binary that has no page what Trunk does for the app's, and writes it into `folder`.
 * Gives its name there, and the folder of its glue.
 */
export function compile(bin, folder, isRelease) {
  if (!built.has(bin)) {
    const bindings = bind(bin, isRelease);
    const bound = join(bindings, `${bin}_bg.wasm`);
    built.set(bin, { content: readFileSync(isRelease ? shrunk(bound) : bound), bindings });
  }
  const { content, bindings } = built.get(bin);
  const name = `${bin}-${digest(content)}.wasm`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), content);
  return { name, bindings };
}

/** Builds a binary, and gives the folder with what wasm-bindgen has made of it, which is kept. */
export function bind(bin, isRelease) {
  const what = ["--package=toscope-app", `--bin=${bin}`, `--target=${TARGET}`];
  run("cargo", "build", "--quiet", "--locked", `--profile=${isRelease ? "wasm" : "dev"}`, ...what);
  const linked = join(FOLDER, TARGET, isRelease ? "wasm" : "debug", `${bin}.wasm`);
  const folder = join(FOLDER, "bindings", bin);
  const [stamp, key] = [join(folder, "digest"), digest(readFileSync(linked))];
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== key) {
    rmSync(stamp, { force: true });
    run("wasm-bindgen", "--target=web", "--typescript", `--out-dir=${folder}`, linked);
    writeFileSync(stamp, key);
  }
  return folder;
}

/** The path of a smaller copy. It takes a while, so it is kept. */
export function shrunk(path) {
  const key = digest(Buffer.concat([readFileSync(path), Buffer.from(PASSES.join())]));
  const kept = join(FOLDER, "shrunk", `${key}.wasm`);
  if (!existsSync(kept)) {
    const draft = `${kept}.draft`;
    mkdirSync(join(FOLDER, "shrunk"), { recursive: true });
    run("wasm-opt", ...FEATURES, ...PASSES, path, "--output", draft);
    renameSync(draft, kept);
  }
  return kept;
}
