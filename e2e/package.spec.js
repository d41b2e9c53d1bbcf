// The npm package, installed in a folder outside the checkout.
//
// It is packed from lib/ as that is, unless TOSCOPE_PACKAGE says what to install.

import { execFile, execFileSync } from "node:child_process";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { serve } from "../scripts/static-server.mjs";
import { expect, test } from "./app.js";
import { zip } from "./files-zip.js";
import { DESCRIPTOR, MISSPELT, PATTERNED, SIZED, VALID, WITH_SCHEMA } from "./templates.js";

const CHECKOUT = fileURLToPath(new URL("..", import.meta.url));
const tool = (name) => join(CHECKOUT, "node_modules", ".bin", name);
const VERSION = "tosca_definitions_version: tosca_simple_yaml_1_3\n";

let folder;
const run = async (program, options, cwd = folder) =>
  (await promisify(execFile)(program, options, { cwd, maxBuffer: 1 << 26 })).stdout;

async function write(files) {
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
}

test.describe.configure({ mode: "default" });

test.beforeAll(async () => {
  // An install from git builds the package.
  test.setTimeout(1_200_000);
  folder = await mkdtemp(join(tmpdir(), "toscope-"));
  await write({ "package.json": '{ "type": "module" }' });
  const pack = ["pack", "--silent", "--ignore-scripts", `--pack-destination=${folder}`];
  const packed = process.env.TOSCOPE_PACKAGE ?? `./${(await run("npm", pack, CHECKOUT)).trim()}`;
  await run("npm", ["install", "--no-audit", "--no-fund", packed]);
});

test.afterAll(() => rm(folder, { recursive: true }));

test("in Node.js it writes the command's design document", async () => {
  await write({
    "doc.js": `
      import { doc } from "toscope";
      const text = ${JSON.stringify(VALID)};
      const all = [undefined, "html", "pdf"].map((format) => doc(text, { name: "<stdin>", format }));
      console.log(JSON.stringify(await Promise.all(all.map((it) => it.catch((error) => error.message)))));`,
  });
  const printed = (format) =>
    String(
      execFileSync("target/debug/toscope", ["doc", "-", "--format", format], { input: VALID }),
    );
  expect(JSON.parse(await run("node", ["doc.js"]))).toEqual([
    printed("markdown"),
    printed("html"),
    expect.stringContaining("there is no format `pdf`"),
  ]);
});

test("in Node.js it compares as the command does", async () => {
  const types = (port) =>
    `${VERSION}node_types:\n  Web: { derived_from: Root, properties: { port: ${port} } }\n`;
  const service = `${VERSION}imports: [types.yaml]\ntopology_template:\n  node_templates:\n    web: { type: Web }\n`;
  const [before, after] = [80, 8080].map((port) => types(`{ type: integer, default: ${port} }`));
  const packed = (script) =>
    zip({
      "main.yaml": `${VERSION}metadata: { template_name: a, template_version: 1.0 }\ntopology_template:\n  node_templates:\n    vm: { type: Compute, interfaces: { Standard: { operations: { create: run.sh } } } }\n`,
      "run.sh": script,
    });
  await write({
    "v1/service.yaml": service,
    "v1/types.yaml": before,
    "v2/service.yaml": service,
    "v2/types.yaml": after,
    "v1.csar": packed("echo one"),
    "v2.csar": packed("echo two"),
    "diff.js": `
      import { pathToFileURL } from "node:url";
      import { diff } from "toscope";
      const paths = ["v1/service.yaml", "v2/service.yaml"];
      const urls = paths.map((it) => pathToFileURL(it));
      const named = { old: { name: paths[0] }, new: { name: paths[1] } };
      const [service, before, after] = ${JSON.stringify([service, before, after])};
      console.log(JSON.stringify([
        await diff(...urls, { ...named, format: "text" }),
        await diff(...urls, { ...named, format: "markdown" }),
        await diff(service, service, { files: { "types.yaml": after }, old: { files: { "types.yaml": before } } }),
        await diff(pathToFileURL("v1.csar"), pathToFileURL("v2.csar")),
        await diff(service, service, { format: "pdf" }).catch((error) => error.message),
      ]));`,
  });
  const printed = (format) =>
    run(join(CHECKOUT, "target/debug/toscope"), [
      "diff",
      "v1/service.yaml",
      "v2/service.yaml",
      "--format",
      format,
    ]);
  expect(JSON.parse(await run("node", ["diff.js"]))).toEqual([
    await printed("text"),
    await printed("markdown"),
    { changes: [expect.objectContaining({ old: 80, new: 8080, reaches: ["web"] })], gaps: [] },
    expect.objectContaining({ changes: [expect.objectContaining({ kind: "changed" })] }),
    expect.stringContaining("there is no format `pdf`"),
  ]);
});

test("in Node.js it validates, graphs and renders", async () => {
  await write({
    "models/service.yaml": MISSPELT.replace(VERSION, `${VERSION}imports: [../types/a.yaml]\n`),
    "types/a.yaml": `${VERSION}imports: [b.yaml]\n`,
    "types/b.yaml": `${VERSION}node_types:\n  Odd: { derived_from: Nothing }\n`,
    "sound.csar": zip({
      "main.yaml": VALID.replace(
        VERSION,
        `${VERSION}metadata: { template_name: a, template_version: 1.0 }\n`,
      ),
    }),
    "check.js": `
      import { readFile } from "node:fs/promises";
      import { pathToFileURL } from "node:url";
      import { graph, render, validate } from "toscope";
      const sized = ${JSON.stringify(SIZED)};
      const refusal = (promise) => promise.catch((error) => error.message);
      console.log(JSON.stringify({
        file: await validate(pathToFileURL("models/service.yaml")),
        given: await validate(await readFile("types/a.yaml"), { files: { "b.yaml": "" } }),
        configured: await validate(${JSON.stringify(MISSPELT)}, { files: { "toscope.toml": "rules.unknown-property = 'info'" } }),
        csar: await graph(await readFile("sound.csar")),
        tried: await graph(sized, { inputs: { cpus: 4, zone: "7" } }),
        svg: await render(sized, { theme: "dark" }),
        refusals: await Promise.all([render(sized, { view: "odd" }), validate(7), validate(pathToFileURL("none"))].map(refusal)),
        badOptions: await Promise.all([{ view: "workflow:odd" }, { theme: "night" }, { flat: "no" }].map((it) => refusal(render(sized, it)))),
      }));`,
  });
  const { file, given, configured, csar, tried, svg, refusals, badOptions } = JSON.parse(
    await run("node", ["check.js"]),
  );
  expect(configured.diagnostics).toMatchObject([{ code: "unknown-property", severity: "info" }]);
  expect(file.diagnostics).toEqual([
    {
      file: "service.yaml",
      line: 12,
      column: 9,
      end_line: 12,
      end_column: 21,
      severity: "error",
      code: "unknown-property",
      message: "`tosca.nodes.DBMS` has no property `root_pasword`",
      hints: ["did you mean `root_password`?"],
      fixes: [
        {
          label: "Change to `root_password`",
          safe: false,
          edits: [expect.objectContaining({ line: 12, column: 9, text: "root_password" })],
        },
      ],
    },
    expect.objectContaining({ file: "../types/b.yaml", line: 3, code: "unknown-type" }),
  ]);
  expect(given.diagnostics.map(({ code }) => code)).not.toContain("missing-import");
  expect(csar.order).toEqual([["vm"], ["dbms"], ["monitor"]]);
  expect(tried.outputs.label).toBe("7-4");
  expect(svg).toMatch(/^<svg.*#0d1320.*data-node="vm"/s);
  expect(refusals).toEqual([
    expect.stringContaining("the views are"),
    expect.stringContaining("must be a string"),
    expect.stringContaining("ENOENT"),
  ]);
  expect(badOptions).toEqual([
    "there is no workflow `odd`; the template has none",
    expect.stringContaining("there is no theme `night`"),
    "`flat` must be true or false",
  ]);
});

test("in Node.js it graphs and renders a flavour", async () => {
  const flavour = (id) => `${VERSION}topology_template:
  substitution_mappings: { node_type: Vnf, properties: { flavour_id: ${id} } }
  node_templates: { ${id}_vm: { type: Compute } }
`;
  const main = `${VERSION}node_types:
  Vnf: { derived_from: tosca.nodes.Root, properties: { flavour_id: { type: string, required: false } } }
topology_template:
  node_templates: { vnf: { type: Vnf } }
`;
  await write({
    "flavours.js": `
      import { graph, render } from "toscope";
      const main = ${JSON.stringify(main)};
      const files = ${JSON.stringify({ "a.yaml": flavour("small"), "b.yaml": flavour("large") })};
      console.log(JSON.stringify({
        whole: await graph(main, { files }),
        large: await graph(main, { files, topology: "large" }),
        svg: await render(main, { files, topology: "b.yaml" }),
        refusal: await graph(main, { files, topology: "huge" }).catch((error) => error.message),
      }));`,
  });
  const { whole, large, svg, refusal } = JSON.parse(await run("node", ["flavours.js"]));
  expect(whole.topologies.map(({ name }) => name)).toEqual(["service.yaml", "small", "large"]);
  expect(large.order).toEqual([["large_vm"]]);
  expect(svg).toContain('data-node="large_vm"');
  expect(refusal).toContain("there is no topology `huge`");
});

test("in Node.js it checks patterns and schemas", async () => {
  await write({
    "patterned.yaml": PATTERNED,
    "engines.js": `
      import { pathToFileURL } from "node:url";
      import { validate } from "toscope";
      const sources = [pathToFileURL("patterned.yaml"), ...${JSON.stringify([PATTERNED, WITH_SCHEMA])}];
      const results = await Promise.all(sources.map((source) => validate(source)));
      console.log(results.map((it) => it.diagnostics.map(({ code }) => code)).join(" "));`,
  });
  const codes = await run("node", ["engines.js"]);
  expect(codes.trim()).toBe("constraint-violated constraint-violated constraint-violated");
});

test("in Node.js it has the types of ETSI SOL001", async () => {
  await write({
    "profiles.js": `
      import { graph } from "toscope";
      console.log(JSON.stringify((await graph(${JSON.stringify(DESCRIPTOR)})).profiles));`,
  });
  const profiles = JSON.parse(await run("node", ["profiles.js"]));
  expect(profiles).toEqual([{ name: "ETSI SOL001", release: "2.7.1" }]);
});

test("it has types, and draws in a Vite production build", async ({ closedApp: app, page }) => {
  await write({
    "index.html":
      '<!doctype html><link rel="icon" href="data:,"><script type="module" src="main.ts"></script><body>',
    "main.ts": `
      import { validate } from "toscope";
      const element = document.createElement("tosca-topology");
      element.value = ${JSON.stringify(MISSPELT)};
      element.setAttribute("editable", "");
      element.addEventListener("toscope-ready", async ({ detail }) => {
        const { diagnostics } = await validate(element.value);
        document.title = \`\${detail.errors} \${diagnostics[0]?.code}\`;
      });
      document.body.append(element);
      // @ts-expect-error: a number is no source.
      export const wrong = () => validate(7);`,
  });
  await run(tool("tsc"), ["--noEmit", "--strict", "--module", "nodenext", "main.ts"]);
  await run(tool("vite"), ["build", "--base=./"]);
  const site = await serve({ base: "/built/", folder: join(folder, "dist") });
  app.allowed.push(new RegExp(`^request: ${site.url}`));
  await page.goto(site.url);
  await expect(app.node("dbms")).toBeVisible();
  await expect(app.line("root_pasword")).toBeVisible();
  await expect(page).toHaveTitle("1 unknown-property");
  await expect(page.getByRole("link", { name: "Open in editor" })).toBeHidden();
  site.close();
});
