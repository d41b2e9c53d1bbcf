// Holds the API of toscope-core to its snapshot, core/public-api.txt. `UPDATE_EXPECT=1` renews it.
//
// The API is what rustdoc shows, so it is read from the pages that `cargo doc` has written. Only
// they follow a re-export into another crate, and a macro into its expansion, on stable Rust.

import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const SNAPSHOT = "core/public-api.txt";
const PAGES = join(process.env.CARGO_TARGET_DIR ?? "target", "doc/toscope_core");
const ENTITIES = { lt: "<", gt: ">", amp: "&", quot: '"', "#39": "'" };

/** Each item's declaration, then its methods and the traits that it implements. */
function describe(page) {
  const html = readFileSync(join(PAGES, page), "utf8");
  const [own, automatic = ""] = html
    .split('id="blanket-implementations"')[0]
    .split('id="synthetic-implementations"');
  const [inherent, traits = ""] = own.split('id="trait-implementations"');
  const declaration = textOf(/<pre class="rust item-decl">(.*?)<\/pre>/s.exec(inherent)[1]);
  const members = [
    ...headers(inherent, "h4"),
    ...headers(traits, "h3").filter((it) => !it.includes("StructuralPartialEq")),
    ...headers(automatic, "h3").filter((it) => /\b(Send|Sync) for/.test(it)),
  ];
  const path = page.replace(/\w+\.(\w+)\.html$/, "$1").replaceAll("/", "::");
  return [`// ${path}`, declaration, ...members.sort()].join("\n");
}

function headers(html, tag) {
  const found = html.matchAll(new RegExp(`<${tag} class="code-header">(.*?)</${tag}>`, "gs"));
  const inOneLine = (text) =>
    text.replace(/\s+/g, " ").replace(/\( /g, "(").replace(/, \)/g, ")").replace(/,$/, "");
  return [...found].map(([, header]) => inOneLine(textOf(header)));
}

function textOf(html) {
  return html
    .replace(/<summary.*?<\/summary>|<a href="#" class="tooltip".*?<\/a>/gs, "")
    .replace(/<div class="where">/g, " ")
    .replace(/<\/div>/g, "\n")
    .replace(/<[^>]*>/g, "")
    .replace(/&(lt|gt|amp|quot|#39);/g, (_, name) => ENTITIES[name])
    .trim();
}

const index = readFileSync(join(PAGES, "all.html"), "utf8");
const pages = [...index.matchAll(/<li><a href="([\w/]+\.\w+\.html)">/g)].map(([, page]) => page);
const api = `${pages.map(describe).sort().join("\n\n")}\n`;

if (process.env.UPDATE_EXPECT) {
  writeFileSync(SNAPSHOT, api);
} else if (api !== readFileSync(SNAPSHOT, "utf8")) {
  spawnSync("diff", ["-u", SNAPSHOT, "-"], { input: api, stdio: ["pipe", "inherit", "inherit"] });
  console.error(
    `The API of toscope-core differs from ${SNAPSHOT}. If you mean it to, run ` +
      "`UPDATE_EXPECT=1 node scripts/public-api.mjs`; a break also needs a line in CHANGELOG.md.",
  );
  process.exitCode = 1;
}
