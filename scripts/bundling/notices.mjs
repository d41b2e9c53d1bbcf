// Writes out the licences of the crates and npm packages that the built site contains.

import { execFileSync } from "node:child_process";
import { readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";

const RULE = "=".repeat(78);

/** `bundled` lists the files that went into the site's scripts. */
export async function notices(bundled) {
  const packages = [...crates(), ...(await npmPackages(bundled))];
  packages.sort((a, b) => a.title.localeCompare(b.title, "en"));

  const holders = new Map();
  for (const { title, folder } of packages) {
    for (const text of await licenceTexts(folder))
      holders.set(text, [...(holders.get(text) ?? []), title]);
  }
  return [
    "toscope is licensed under the Apache License 2.0. It contains the following software,",
    "unmodified. The source code of each is available at the address given, under its licence.",
    "",
    ...packages.map(({ title, licence, source }) => `${title} (${licence})\n    ${source}`),
    ...[...holders].map(([text, titles]) => `\n${RULE}\n${titles.join("\n")}\n${RULE}\n\n${text}`),
    "",
  ].join("\n");
}

function crates() {
  const cargo = (...args) =>
    execFileSync("cargo", [...args, "--locked"], { encoding: "utf8", maxBuffer: 1 << 28 });
  const tree = cargo(
    ..."tree -p toscope-app --target wasm32-unknown-unknown -e normal,no-proc-macro --prefix none".split(
      " ",
    ),
  );
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  return JSON.parse(cargo("metadata", "--format-version=1"))
    .packages.filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map(({ name, version, license, repository, manifest_path }) => ({
      title: `${name} ${version}`,
      licence: license ?? "see its text below",
      source: repository ?? `the crate ${name}`,
      folder: dirname(manifest_path),
    }));
}

function npmPackages(bundled) {
  const folders = bundled.map((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/)?.[0]);
  return Promise.all(
    [...new Set(folders.filter(Boolean))].map(async (folder) => {
      const { name, version, license, repository } = JSON.parse(
        await readFile(join(folder, "package.json")),
      );
      const source = (repository?.url ?? repository ?? `the npm package ${name}`).replace(
        /^git\+/,
        "",
      );
      return { title: `${name} ${version}`, licence: license, source, folder };
    }),
  );
}

async function licenceTexts(folder) {
  const entries = await readdir(folder, { withFileTypes: true });
  const files = entries.filter(
    (it) => it.isFile() && /^(licen[cs]e|copying|notice|unlicense)/i.test(it.name),
  );
  const texts = await Promise.all(files.map(({ name }) => readFile(join(folder, name), "utf8")));
  return new Set(texts.map((text) => text.replaceAll("\r\n", "\n").trimEnd()));
}
