// Editing in the network view: ports, buses, and the drags between them.

import { box, choose, places } from "./diagram.js";
import { Builder } from "./diagram-editing.js";
import { expect, test } from "./embedding.js";
import { downloadedTexts, label, openPackage, PACKAGE, port, SMALL } from "./flavours.js";
import { topology } from "./templates.js";

const FIRST = port("front_data", "front", "data_net", "ipv4");
const withPorts = (...ports) => ({
  ...PACKAGE,
  [SMALL]: PACKAGE[SMALL].replace(FIRST, ports.join("")),
});

test("a drag from a VDU to a bus adds a bound port, as one step", async ({ app, page }) => {
  await openPackage(app);
  const builder = new Builder(app);
  await builder.pull(builder.tile("back"), label(app, "sync_net"));
  await expect(builder.guide).toHaveText("Add the port back_sync on sync_net");
  expect(await builder.lit()).toEqual(["data_net", "sync_net"]);
  await page.mouse.up();
  await builder.arrived("back_sync");
  await expect(app.edge("back_sync", "sync_net")).toBeAttached();
  await expect(page.locator("[data-severity=error]")).toHaveCount(0);
  const added = port("back_sync", "back", "sync_net", "ipv4, ipv6");
  expect(await downloadedTexts(app)).toEqual(withPorts(FIRST, added));

  await app.button("Undo").click();
  expect(await downloadedTexts(app)).toEqual(PACKAGE);
});

test("a drag that ends elsewhere, or is given up, moves and adds nothing", async ({
  app,
  page,
}) => {
  await openPackage(app);
  const [builder, before] = [new Builder(app), await places(app)];
  await builder.drag(builder.tile("back"), builder.tile("front"));
  await expect(app.notices).toContainText("“front” is not a virtual link or a network");
  await builder.pull(builder.tile("back"), label(app, "sync_net"));
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await box(app, "back");
  expect(await places(app)).toEqual(before);
  expect(await downloadedTexts(app)).toEqual(PACKAGE);
});

test("a port is dragged to another bus, renamed and deleted", async ({ app, page }) => {
  await openPackage(app);
  const builder = new Builder(app);
  await builder.drag(label(app, "front_data"), label(app, "sync_net"));
  await expect(app.edge("front_data", "sync_net")).toBeAttached();
  await label(app, "front_data").dblclick();
  await page.getByRole("textbox", { name: "New name of front_data" }).fill("uplink");
  await page.keyboard.press("Enter");
  await builder.arrived("uplink");
  expect(await downloadedTexts(app)).toEqual(
    withPorts(port("uplink", "front", "sync_net", "ipv4")),
  );
  await builder.padButton("Delete").click();
  await expect(app.node("uplink")).toHaveCount(0);
  expect(await downloadedTexts(app)).toEqual(withPorts());
});

const LAN = `    vm: { type: Compute }
    first: { type: Port, requirements: [binding: vm, link: lan] }
    lan: { type: Network }
    wan: { type: Network }
`;

test("the keyboard puts a Compute on a Network", async ({ app, page }) => {
  await app.paste(topology(LAN));
  await choose(app, "Topology", "Network");
  await app.select("vm");
  await page.keyboard.press("c");
  await expect(new Builder(app).search).toBeFocused();
  await page.keyboard.type("wan");
  await page.keyboard.press("Enter");
  await expect(app.node("vm_wan")).toBeFocused();
  expect(await app.text()).toMatch(/vm_wan: .*type: Port.*order: 1.*binding: vm.*link: wan/);
});

test("any other node is added in the network view too", async ({ app }) => {
  await app.paste(topology(LAN));
  await choose(app, "Topology", "Network");
  const builder = new Builder(app);
  await app.button("Add a node").click();
  await builder.option("LoadBalancer").click();
  await builder.dialog.getByRole("button", { name: "Add" }).click();
  await builder.arrived("load_balancer");
  await expect(app.button("Network")).toBeVisible();
});
