// Writes the first inputs of a fuzz target, and its dictionary: node fuzz/seed.mjs TARGET

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { TextReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { root, scratchFolder, writeFiles } from "../bench/measure.mjs";

const SYNTAX = [
  ..."&a |*a|<<: *a|!!str |- |: |? |{ }|[ ]|~|---\n|>-\n|\r\n|\t|\ufeff|“|🙂| # |{{ a }}".split(
    "|",
  ),
  ..."SELF SOURCE TARGET HOST ALL UNBOUNDED RELATIONSHIP CAPABILITY".split(" "),
  ..."-1 1e999 .nan 18446744073709551616 tosca_2_0 tosca_simple_1.0 alien_dsl_2_0_0".split(" "),
  "|\n",
  "\n# file: types.yaml\n",
  "imports: [types.yaml]\n",
];

function textsIn(folder, ending) {
  const paths = readdirSync(join(root, folder), { recursive: true }).sort();
  const wanted = paths.filter((path) => path.endsWith(ending));
  return wanted.map((path) => readFileSync(join(root, folder, path), "utf8"));
}

function templates() {
  const blocks = (page) => [...page.matchAll(/```yaml.*\n([^`]*)```/g)].map((it) => it[1]);
  const withoutMarks = (text) => text.replace(/^.*\n/, "").replaceAll(/^ *#(?! file).*\n/gm, "");
  const cases = textsIn("core/tests/it/diagnostics", ".yaml").flatMap((it) => it.split("# case: "));
  const versioned = (text) => {
    const version = /service_template|\$/.test(text) ? "tosca_2_0" : "tosca_simple_yaml_1_3";
    const has = text.includes("tosca_definitions_version");
    return has ? text : `tosca_definitions_version: ${version}\n${text}`;
  };
  return [
    ...textsIn("static/examples", ".yaml"),
    ...textsIn("core/base/rules", ".md").flatMap(blocks),
    ...cases.map(withoutMarks),
  ].map(versioned);
}

async function archives() {
  const [head] = templates();
  const version = head.match(/tosca_definitions_version.*\n/)[0];
  const files = {
    "TOSCA-Metadata/TOSCA.meta":
      "TOSCA-Meta-File-Version: 1.1\nCSAR-Version: 1.1\nCreated-By: a\n" +
      "Entry-Definitions: d/main.yaml\nOther-Definitions: d/types.yaml\n\nName: run.sh\n",
    "d/main.yaml": `${version}imports: [types.yaml]\n`,
    "d/types.yaml": `${version}node_types: { A: { artifacts: { run: ../run.sh } } }\n`,
    "run.sh": "true\n",
  };
  const zip = async (options) => {
    const writer = new ZipWriter(new Uint8ArrayWriter(), options);
    for (const [path, text] of Object.entries(files)) await writer.add(path, new TextReader(text));
    return writer.close();
  };
  const tar = execFileSync("tar", ["-cb1", ...Object.keys(files)], {
    cwd: writeFiles(scratchFolder(), files),
  });
  const plain = Object.entries(files).map(([path, text]) => `# file: ${path}\n${text}`);
  const zips = await Promise.all([{ level: 0 }, {}, { zip64: true }].map(zip));
  return [...zips, tar, gzipSync(tar), plain.join(""), plain[2].replace("d/", "")];
}

function dictionary() {
  const words = templates().flatMap((text) => text.match(/\$?[a-z_]{4,}: /g) ?? []);
  const common = words.filter((word, at) => words.indexOf(word) !== at);
  const hex = (word) => Buffer.from(word).toString("hex").replaceAll(/../g, "\\x$&");
  return [...new Set([...SYNTAX, ...common])].map((word) => `"${hex(word)}"\n`).join("");
}

const target = process.argv[2];
const folder = join(root, "fuzz/corpus", target);
mkdirSync(folder, { recursive: true });
for (const [n, seed] of (target === "archive" ? await archives() : templates()).entries())
  writeFileSync(join(folder, `seed-${n}`), seed);
writeFileSync(join(root, "fuzz/corpus/dictionary"), dictionary());
