// Runs esbuild, and names every file after its content.

import { readFile } from "node:fs/promises";
import { basename, join, relative, sep } from "node:path";
import { build } from "esbuild";

/**
 * `toscope:NAME` imports a file of wasm-bindgen from its folder in `bindings`, or one of `texts`.
 * The rest are options of esbuild.
 */
export async function bundle(entries, { bindings, texts = {}, define = {}, ...options }) {
  const { metafile } = await build({
    entryPoints: entries,
    entryNames: "[name]-[hash]",
    chunkNames: "[name]-[hash]",
    bundle: true,
    format: "esm",
    legalComments: "none",
    loader: { ".wasm": "file", ".yaml": "text" },
    plugins: [supply(bindings, texts)],
    define: Object.fromEntries(
      Object.entries(define).map(([key, it]) => [key, JSON.stringify(it)]),
    ),
    metafile: true,
    ...options,
  });
  const { outputs, inputs } = metafile;
  const outputOf = (entry) => Object.keys(outputs).find((it) => outputs[it].entryPoint === entry);
  return {
    /** The files that went in. */
    inputs: Object.keys(inputs),
    nameOf: (entry) => basename(outputOf(entry)),
    /** The files that these modules cannot run without. What they import on demand is left out. */
    needs(...modules) {
      const paths = new Set(modules.map(outputOf));
      for (const path of paths) {
        for (const { path: needed, kind } of outputs[path].imports) {
          if (kind !== "dynamic-import") paths.add(needed);
        }
      }
      return [...paths].map((path) => relative(options.outdir, path).replaceAll(sep, "/"));
    },
  };
}

function supply(bindings, texts) {
  return {
    name: "toscope",
    setup(bundler) {
      bundler.onResolve({ filter: /^toscope:/ }, ({ path }) => {
        const name = path.split(":")[1];
        if (name in texts) return { path: name, namespace: "text" };
        return name.endsWith(".js")
          ? { path: name, namespace: "glue" }
          : { path: join(bindings[name], name) };
      });
      bundler.onLoad({ filter: /./, namespace: "text" }, ({ path }) => ({
        contents: texts[path],
        loader: "text",
      }));
      // The glue's default address is never used, and another bundler would look for its file.
      bundler.onLoad({ filter: /./, namespace: "glue" }, async ({ path }) => {
        const glue = await readFile(join(bindings[path], path), "utf8");
        return { contents: glue.replace(/new URL\('\w+\.wasm', import\.meta\.url\)/, "undefined") };
      });
    },
  };
}
