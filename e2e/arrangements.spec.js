// Dragged nodes: an arrangement is the user's work, which is kept, shared and undone like the text.

import { readFile } from "node:fs/promises";
import { inflateSync } from "node:zlib";
import { expect, test } from "./app.js";
import { box, choose, drag, places } from "./diagram.js";
import { act } from "./inspector.js";
import {
  append,
  choose as chooseOfProject,
  newTab,
  readStore,
  saved,
  seedDatabase,
} from "./projects.js";
import { topology } from "./templates.js";

const fixture = async (name) =>
  JSON.parse(await readFile(new URL(`fixtures/${name}.json`, import.meta.url)));

const SITES = topology(`    north: { type: Compute }
    web: { type: WebServer, requirements: [host: north] }
    south: { type: Compute }
    dbms: { type: DBMS, requirements: [host: south] }
    east: { type: Compute }
    west: { type: Compute }
    spare: { type: Compute }
`);

async function move(app, name, dx, dy) {
  const { x, y } = await box(app, name);
  await drag(app.page, { x: x + 5, y: y + 5 }, dx, dy);
  return places(app);
}

/** Undoes or redoes one step after another, and looks at what each leaves. */
async function travel(app, keys, states) {
  for (const state of states) {
    await app.page.keyboard.press(`ControlOrMeta+${keys}`);
    await expect.poll(() => places(app)).toEqual(state);
  }
}

const renamed = ({ ...all }, from, to) => {
  all[to] = all[from];
  delete all[from];
  return all;
};

test("an arrangement makes an example a project, and is the same in any window and in its link", async ({
  app,
  page,
}) => {
  await move(app, "shop", 30, 20);
  await saved(app);
  await app.button("Tidy").click();

  await page.setViewportSize({ width: 2400, height: 600 });
  await app.paste(SITES);
  const wide = await places(app);
  const arranged = await move(app, "spare", 40, 160);
  await saved(app);
  await page.setViewportSize({ width: 1200, height: 1400 });
  await page.reload();
  await expect.poll(() => places(app)).toEqual(arranged);

  // The others stay when a node goes, and the link does not tell of it.
  await app.paste(SITES.replace(/ *west.*\n/, ""));
  delete arranged.west;
  await app.button("Share").click();
  const link = await page.getByRole("dialog").getByRole("textbox").first().inputValue();
  await page.keyboard.press("Escape");
  expect(inflateSync(Buffer.from(link.split(".").at(-1), "base64url")).toString()).not.toContain(
    "west",
  );
  const receiver = await newTab(app, link);
  await expect.poll(() => places(receiver)).toEqual(arranged);
  await move(receiver, "spare", 0, 30);
  await saved(receiver);
  await receiver.page.goto(link.replace("#", "viewer.html#"));
  await expect(receiver.node("spare")).toBeVisible();
  expect(await places(receiver)).toEqual(arranged);
  await expect(receiver.button("Tidy")).toBeHidden();
  await receiver.page.close();

  // This window does have a layout of its own.
  await app.button("Tidy").click();
  await expect.poll(async () => (await places(app)).east).not.toEqual(wide.east);
});

test("drags, nudges and Tidy are steps of one history with the edits of the text", async ({
  app,
  page,
}) => {
  await app.paste(SITES);
  const states = [await places(app), await move(app, "spare", 40, 120)];
  await append(app, "    new: { type: Compute }");
  await expect(app.node("new")).toBeVisible();
  states.push(await places(app));
  expect(states[2]).toMatchObject(states[1]);
  await app.select("spare");
  for (let held = 0; held < 3; held++)
    await page.keyboard.down("Alt").then(() => page.keyboard.down("ArrowDown"));
  await page.keyboard.up("ArrowDown");
  await page.keyboard.up("Alt");
  states.push(await places(app));
  expect(states[3].spare[1]).toBe(states[2].spare[1] + 48);
  await app.button("Tidy").click();
  states.push(await places(app));
  expect(states[4]).not.toEqual(states[3]);

  await travel(app, "Z", states.slice(0, -1).reverse());
  expect(await app.text()).toBe(SITES);
  await travel(app, "Shift+Z", states.slice(1));
});

test("places, collapsed hosts and the focus follow each way to rename, and its undo", async ({
  app,
  page,
}) => {
  await app.paste(SITES);
  await app.select("south");
  await page.keyboard.press("Space");
  await expect(app.node("dbms")).toBeHidden();
  const states = [await move(app, "south", 20, 200)];
  const name = async (from, to) => {
    await page.keyboard.type(to);
    await page.keyboard.press("Enter");
    states.push(renamed(states.at(-1), from, to));
    await expect.poll(() => places(app)).toEqual(states.at(-1));
  };
  await page.keyboard.press("F2");
  await name("south", "s");
  await app.select("east");
  await act(app, "east", "Rename…");
  await name("east", "e");
  await app.select("north");
  await app.editor.focus();
  await page.keyboard.press("F2");
  await expect(page.getByLabel("New name of the node template")).toBeFocused();
  await name("north", "n");
  await travel(app, "Z", states.slice(0, -1).reverse());
  await travel(app, "Shift+Z", states.slice(1));

  await app.select("west");
  await page.keyboard.press("f");
  await expect(app.nodes).toHaveCount(1);
  await page.keyboard.press("F2");
  await page.keyboard.type("w\n");
  await expect(page.getByText("w and its neighbours")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+Z");
  await expect(page.getByText("west and its neighbours")).toBeVisible();
});

test("each file has its own arrangement and collapsed hosts, and keeps them when it is renamed", async ({
  app,
  page,
}) => {
  await app.openFiles({ "service.yaml": SITES, "other.yaml": SITES });
  const open = async (path) => {
    await app.file(path).click();
    await expect(app.activeTab).toContainText(path);
    return places(app);
  };
  const plain = await open("service.yaml");
  await app.select("south");
  await page.keyboard.press("Space");
  await expect(app.node("dbms")).toBeHidden();
  const arranged = await move(app, "spare", 40, 120);
  expect(await open("other.yaml")).toEqual(plain);
  await move(app, "east", 0, 200);
  await app.button("Tidy").click();
  expect(await open("service.yaml")).toEqual(arranged);

  await app.file("service.yaml").press("F2");
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.type("main.yaml\n");
  await expect(app.activeTab).toContainText("main.yaml");
  expect(await places(app)).toEqual(arranged);
  await saved(app);
  await page.reload();
  await expect.poll(() => places(app)).toEqual(arranged);
});

test("a template and its substitute are arranged and tidied apart", async ({ app, page }) => {
  const imports = "imports: [inner.yaml]\n";
  const mappings = "  substitution_mappings: { node_type: Database }\n";
  const outer = `${SITES}    part: { type: Database, directives: [substitute] }\n${imports}`;
  await app.openFiles({
    "service.yaml": outer,
    "inner.yaml": SITES.replace("spare", "extra") + mappings,
  });
  const trail = page.getByRole("navigation", { name: "Substitution" });
  const enter = async () => {
    await app.node("part").locator("[data-action=enter]").click();
    await expect(app.node("part")).toBeHidden();
    return places(app);
  };
  const leave = async () => {
    await trail.getByRole("button").click();
    await expect(app.node("part")).toBeVisible();
    return places(app);
  };
  const plain = await enter();
  await leave();
  const arranged = await move(app, "spare", 40, 120);
  expect(await enter()).toEqual(plain);
  const inner = await move(app, "east", 0, 200);
  expect(await leave()).toEqual(arranged);
  expect(await enter()).toEqual(inner);
  await app.button("Tidy").click();
  await expect.poll(() => places(app)).toEqual(plain);
  expect(await leave()).toEqual(arranged);
});

test("the arrangements of stored format 1 open, and outlast a look and an edit", async ({
  closedApp: app,
  page,
}) => {
  const dump = await fixture("stored-1-arranged");
  await seedDatabase(app, dump);
  await app.open();
  await expect.poll(() => places(app)).toEqual(dump.shown.nested);
  await choose(app, "Display", "Flat, as arrows");
  expect(await places(app)).toEqual(dump.shown.flat);
  await expect
    .poll(async () => (await readStore(app, "projects"))[0][1].view.diagram.flat)
    .toBe(true);
  await page.reload();
  await expect.poll(() => places(app)).toEqual(dump.shown.flat);
  await append(app, "# new");
  await saved(app);
  await page.reload();
  await choose(app, "Display", "Nested");
  expect(await places(app)).toEqual(dump.shown.nested);
});

test("stored format 2 opens with its arrangements", async ({ closedApp: app }) => {
  const dump = await fixture("stored-2");
  await seedDatabase(app, dump);
  await app.open();
  await expect.poll(() => places(app)).toEqual(dump.shown.nested);
  await choose(app, "Display", "Flat, as arrows");
  expect(await places(app)).toEqual(dump.shown.flat);

  await app.button("Tidy").click();
  await chooseOfProject(app, "Earlier versions");
  await expect(app.page.getByRole("dialog")).toContainText("the diagram is arranged otherwise");
  await app.page.getByRole("button", { name: "Restore" }).first().click();
  await expect.poll(() => places(app)).toEqual(dump.shown.flat);
});
