// A small VNF package with two flavours, and what the tests do with its picture.

import { readFile } from "node:fs/promises";
import { upload } from "./app.js";
import { expect } from "./embedding.js";
import { VERSION } from "./files-templates.js";
import { unzip, zip } from "./files-zip.js";

const RELEASE = "https://forge.etsi.org/rep/nfv/SOL001/raw/v2.6.1";

const vdu = (name) => `    ${name}:
      type: tosca.nodes.nfv.Vdu.Compute
      properties:
        name: ${name}
        description: A machine.
        vdu_profile: { min_number_of_instances: 1, max_number_of_instances: 2 }
      capabilities:
        virtual_compute:
          properties:
            virtual_cpu: { num_virtual_cpu: 2 }
            virtual_memory: { virtual_mem_size: 4 GB }
`;

export const port = (name, machine, link, protocol) => `    ${name}:
      type: tosca.nodes.nfv.VduCp
      properties:
        layer_protocols: [${protocol}]
      requirements:
        - virtual_binding: ${machine}
        - virtual_link: ${link}
`;

const link = (name, protocols) => `    ${name}:
      type: tosca.nodes.nfv.VnfVirtualLink
      properties:
        connectivity_type: { layer_protocols: [${protocols}] }
        vl_profile:
          min_bitrate_requirements: { root: 1 }
          max_bitrate_requirements: { root: 2 }
`;

const flavour = (id, ...nodes) => `${VERSION}imports: [types.yaml]
topology_template:
  substitution_mappings:
    node_type: example.Relay
    properties: { flavour_id: ${id} }
  node_templates:
${nodes.join("")}`;

const TYPES = `${VERSION}imports:
  - ${RELEASE}/etsi_nfv_sol001_common_types.yaml
  - ${RELEASE}/etsi_nfv_sol001_vnfd_types.yaml
node_types:
  example.Relay:
    derived_from: tosca.nodes.nfv.VNF
    properties:
${["descriptor_id", "descriptor_version", "provider", "product_name", "software_version"]
  .concat("flavour_description")
  .map((name) => `      ${name}: { type: string, default: relay }\n`)
  .join(
    "",
  )}      vnfm_info: { type: list, entry_schema: { type: string }, default: ["etsivnfm:v2.3.1"] }
`;

const TOP = `${VERSION}imports: [types.yaml, small.yaml]
topology_template:
  inputs:
    flavour: { type: string }
  node_templates:
    relay:
      type: example.Relay
      properties:
        flavour_id: { get_input: flavour }
`;

export const [SMALL, LARGE] = ["Definitions/small.yaml", "Definitions/large.yaml"];

/** Both flavours have a `front`. No import names the large one. */
export const PACKAGE = {
  "TOSCA-Metadata/TOSCA.meta": `TOSCA-Meta-File-Version: 1.1
CSAR-Version: 1.1
Created-By: Example
Entry-Definitions: Definitions/top.yaml
`,
  "Definitions/top.yaml": TOP,
  "Definitions/types.yaml": TYPES,
  [SMALL]: flavour(
    "small",
    vdu("front"),
    vdu("back"),
    port("front_data", "front", "data_net", "ipv4"),
    link("data_net", "ipv4"),
    link("sync_net", "ipv4, ipv6"),
  ),
  [LARGE]: flavour("large", vdu("front"), vdu("archive"), link("data_net", "ipv4")),
};

export async function openPackage(app, files = PACKAGE, name = "relay.csar") {
  await app.pick(app.button("Open"), upload(name, zip(files)));
  await expect(app.page.getByRole("banner")).toContainText(name.replace(".csar", ""));
  await expect(app.activeTab).toBeVisible();
  await app.settled();
}

/** The bytes of each entry of the project's download. */
export async function downloadedEntries(app) {
  const { path } = await app.downloaded(() => app.page.keyboard.press("ControlOrMeta+S"));
  const entries = Object.entries(unzip(await readFile(path)));
  return Object.fromEntries(entries.map(([name, { bytes }]) => [name, bytes]));
}

export async function downloadedTexts(app) {
  const entries = Object.entries(await downloadedEntries(app));
  return Object.fromEntries(entries.map(([name, bytes]) => [name, String(bytes)]));
}

export const flavourTab = (page, name) => page.locator(`[data-topology=${JSON.stringify(name)}]`);

export const expectFlavour = (page, name) =>
  expect(flavourTab(page, name)).toHaveAttribute("aria-pressed", "true");

/** It works for a box, a port and a bus alike. */
export const label = (app, name) => app.node(name).first().locator(".dg-title").first();
