// Makes a finished site a release: names its build, and writes the service worker that keeps it.

import { createHash } from "node:crypto";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { build as bundle } from "esbuild";

const SOURCE = fileURLToPath(new URL("../../app/web/offline/service-worker.ts", import.meta.url));
const SERVICE_WORKER = "service-worker.js";
const BUILD_TAG = /<meta name="toscope-build" content="\w*">/;
const NAMED_AFTER_CONTENT = /-[A-Z0-9]{8}\.\w+$/;

/** The build's name is a hash of all the site, so any change of a file is a new release. Gives their names. */
export async function release(site) {
  const whole = createHash("sha256").update(await readFile(SOURCE));
  const files = [];
  for (const name of await namesIn(site)) {
    const digest = createHash("sha256")
      .update(await readFile(join(site, name)))
      .digest("base64");
    whole.update(`${name} ${digest}\n`);
    files.push(NAMED_AFTER_CONTENT.test(name) ? { name, integrity: `sha256-${digest}` } : { name });
  }
  const build = whole.digest("hex").slice(0, 16);

  const index = join(site, "index.html");
  const html = await readFile(index, "utf8");
  if (!BUILD_TAG.test(html)) throw new Error("index.html has no place for the name of its build");
  await writeFile(index, html.replace(BUILD_TAG, `<meta name="toscope-build" content="${build}">`));
  await bundle({
    entryPoints: [SOURCE],
    outfile: join(site, SERVICE_WORKER),
    bundle: true,
    minify: true,
    define: { RELEASE: JSON.stringify({ build, files }) },
  });
  return [SERVICE_WORKER, ...files.map(({ name }) => name)];
}

async function namesIn(site) {
  const entries = await readdir(site, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile() && entry.name !== SERVICE_WORKER)
    .map((entry) => relative(site, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
    .sort();
}
