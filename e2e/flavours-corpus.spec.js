// The VNF packages of Tacker, from the folder that TOSCOPE_SHARED names.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "./embedding.js";
import { zip } from "./files-zip.js";
import { downloadedEntries, expectFlavour, flavourTab, openPackage } from "./flavours.js";

const root = process.env.TOSCOPE_SHARED && join(process.env.TOSCOPE_SHARED, "corpus", "tacker");

function filesIn(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries.filter((it) => it.isFile()).map((it) => join(it.parentPath, it.name));
}

/** The names of the VDUs of each flavour, read without toscope. */
function flavoursOf(files) {
  const texts = Object.entries(files).map(([path, bytes]) => [path, String(bytes)]);
  const isFlavour = (text) =>
    /^topology_template:.*^ +(substitution_mappings:|type: \S+\.Vdu\.)/ms.test(text);
  const flavours = texts.filter(([path, text]) => /\.ya?ml$/.test(path) && isFlavour(text));
  const VDU =
    /^ +([\w-]+): *\r?\n +type: tosca\.nodes\.nfv\.Vdu\.(Compute|OsContainerDeployableUnit)/gm;
  return flavours.map(([path, text]) => ({
    path,
    vdus: Array.from(text.matchAll(VDU), (it) => it[1]),
  }));
}

test.skip(!root, "TOSCOPE_SHARED is not set");

const metas = root ? filesIn(root).filter((path) => path.endsWith("/TOSCA.meta")) : [];
const isTaken = (_, at) => process.env.TOSCOPE_EXHAUSTIVE || at % 12 === 0;

for (const meta of metas.sort().filter(isTaken)) {
  const folder = dirname(dirname(meta));
  test(`${relative(root, folder)} opens on its VDUs, in each flavour`, async ({ host, page }) => {
    const { app } = host;
    const files = Object.fromEntries(
      filesIn(folder).map((it) => [relative(folder, it), readFileSync(it)]),
    );
    const flavours = flavoursOf(files);
    // Some start at a flavour, or lack their entry file. No node has a switch there.
    const entry = String(files["TOSCA-Metadata/TOSCA.meta"]).match(/Entry-Definitions: (\S+)/)[1];
    const hasSwitch = entry in files && flavours.every(({ path }) => path !== entry);
    const expectVdus = async ({ vdus }) => {
      for (const name of vdus) await expect(app.node(name)).toBeVisible();
    };
    /** Goes through the switch, and finds the file of each flavour in its tooltip. */
    const chooseEach = async () => {
      const tabs = page.locator("[data-topology]");
      await expect(tabs).toHaveCount(flavours.length);
      const names = await tabs.evaluateAll((all) => all.map((it) => it.dataset.topology));
      const unseen = new Set(flavours);
      for (const name of names) {
        await flavourTab(page, name).click();
        await expectFlavour(page, name);
        const tooltip = await page
          .locator("[data-node]:has([data-topology]) > title")
          .textContent();
        const shown = flavours.find(({ path }) => tooltip.includes(`by ${path.split("/").at(-1)}`));
        await expectVdus(shown);
        unseen.delete(shown);
      }
      expect([...unseen]).toEqual([]);
    };

    await app.open();
    await app.settled();
    await openPackage(app, files, "package.csar");
    await expect(app.button("Network")).toBeVisible();
    if (hasSwitch) await chooseEach();
    for (const flavour of hasSwitch ? [] : flavours) {
      await app.file(flavour.path).click();
      await app.settled();
      await expectVdus(flavour);
    }
    expect(await downloadedEntries(app)).toEqual(files);

    host.files["docs/package.csar"] = zip(files);
    const last = flavours.at(-1);
    await host.show(`<tosca-topology src="package.csar" topology="${last.path}"></tosca-topology>`);
    await expectVdus(last);
    if (hasSwitch) await chooseEach();
  });
}
