// Values tried for inputs, and the properties and outputs that follow them.

import { expect, test } from "./app.js";
import { act, reply } from "./inspector.js";
import { SIZED } from "./templates.js";

const control = (app, name) => app.input(name).locator("input");
const makeDefault = (app, name) => app.input(name).getByRole("button", { name: "Make default" });

async function expectLabel(app, value) {
  await app.tab("Outputs").click();
  await expect(app.output("label").locator(".evaluated span")).toHaveText(value);
}

test.beforeEach(({ app }) => app.paste(SIZED));

test("a property and an output follow an input, and the text stays", async ({ app }) => {
  await expectLabel(app, "north-2");
  await app.tryInput("cpus", "4");
  await app.select("vm");
  await expect(app.control("num_cpus")).toHaveValue("{ get_input: cpus }");
  await expect(app.field("num_cpus").locator(".evaluated > *")).toHaveText(["4", "tried"]);
  await expect(app.node("vm")).toContainText("4 CPU*");
  await expect(app.field("port").locator(".evaluated")).toHaveText("known at deployment");
  await expectLabel(app, "north-4");
  await expect(app.output("label")).toContainText("tried");
  expect(await app.text()).toBe(SIZED);

  await app.button("1 tried value").click();
  await app.button("Clear cpus").click();
  await expect(control(app, "cpus")).toHaveValue("");
  await expectLabel(app, "north-2");
  await expect(app.page.getByText(/tried/).filter({ visible: true })).toHaveCount(0);
});

test("a value out of range is an error at its field, and not in the text", async ({
  app,
  page,
}) => {
  await app.tryInput("cpus", "9");
  await expect(control(app, "cpus")).toHaveAttribute("aria-invalid", "true");
  await expect(app.input("cpus").locator(".problem")).toContainText("8");
  await expect(app.problems).toHaveAttribute("data-problem", "constraint-violated");
  await expect(page.locator(".cm-lint-marker")).toHaveCount(0);

  await app.tab("Outputs").click();
  await app.problems.locator(".problem-message").click();
  await expect(control(app, "cpus")).toHaveValue("9");
  await app.tryInput("cpus", "8");
  await expect(app.status).toHaveText("No problems");
});

test("a value must also suit the property that it flows into", async ({ app }) => {
  await app.tryInput("port", "70000");
  await expect(app.input("port").locator(".problem")).toContainText("65535");
});

test("Make default writes what is typed, as one step of undo", async ({ app, page }) => {
  await app.tab("Inputs").click();
  await control(app, "cpus").fill("6");
  await makeDefault(app, "cpus").click();
  await expect(control(app, "cpus")).toHaveAttribute("placeholder", "6 (default)");
  await expect(control(app, "cpus")).toHaveValue("");
  await expect(control(app, "cpus")).toBeFocused();
  expect(await app.text()).toBe(SIZED.replace("default: 2", "default: 6"));
  await page.keyboard.press("ControlOrMeta+Z");
  expect(await app.text()).toBe(SIZED);
  await expectLabel(app, "north-2");
});

test("a tick, a choice and a value from a file can become defaults", async ({ app }) => {
  const declared = (tls, tier, zone) =>
    SIZED.replace(
      "    zone: { type: string, default: north }\n",
      `    zone: { type: string, default: ${zone} }
    tls: { type: boolean, default: ${tls} }
    tier: { type: string, default: ${tier}, constraints: [valid_values: [free, paid]] }
`,
    );
  await app.paste(declared(false, "free", "north"));
  await app.tab("Inputs").click();
  await app.input("tls").getByRole("checkbox").check();
  await app.input("tier").getByRole("combobox").selectOption("paid");
  await app.openFile("prod.json", '{"zone": "east"}', "Load inputs file");
  for (const name of ["tls", "tier", "zone"]) {
    await makeDefault(app, name).click();
    await app.settled();
  }
  expect(await app.text()).toBe(declared(true, "paid", "east"));
});

test("an inputs file gives values, over which a typed one wins", async ({ app }) => {
  await app.tryInput("cpus", "3");
  await app.openFile("prod.yaml", "cpus: 8\nzone: east\nzome: west\n", "Load inputs file");
  await expect(control(app, "zone")).toHaveValue("east");
  await expect(app.input("zone")).toContainText("From prod.yaml");
  await expect(app.inspector.locator(".problem")).toContainText([
    /zome.*prod.yaml:3:1/,
    "required input port has no value",
  ]);
  await expectLabel(app, "east-3");

  await app.tab("Inputs").click();
  await app.button("Remove the inputs file").click();
  await expect(app.status).toHaveText("No problems");
  await expectLabel(app, "north-3");
});

test("an inputs file may be UTF-16, and one that is no text is refused", async ({ app, page }) => {
  await app.tab("Inputs").click();
  await app.openFile("wide.yaml", Buffer.from("\ufeffzone: east\n", "utf16le"), "Load inputs file");
  await expectLabel(app, "east-2");
  await app.tab("Inputs").click();
  await app.openFile("a.png", Buffer.from([0x89, 0x50, 0, 0, 0x0d]), "Load inputs file");
  await expect(page.locator(".notice")).toContainText("a.png is not a text file.");
  await expectLabel(app, "east-2");
});

test("tried values go with their template, and undo brings both back", async ({ app, page }) => {
  await app.tryInput("cpus", "4");
  await app.openFile("prod.yaml", "zone: east\n", "Load inputs file");
  await expectLabel(app, "east-4");
  await app.paste(`${SIZED}# Another\n`);
  await expectLabel(app, "north-2");
  await page.keyboard.press("ControlOrMeta+Z");
  await expectLabel(app, "east-4");
  await app.openFile("other.yaml", SIZED);
  await expectLabel(app, "north-2");
});

test("a tried value is no error while its input is gone", async ({ app, page }) => {
  await app.tryInput("port", "70000");
  await act(app, "port", "Remove");
  await page.getByRole("dialog").getByRole("button").last().click();
  await expect(app.input("port")).toHaveCount(0);
  await expect(app.problems).toHaveCount(1);
  await expect(app.problems).not.toContainText("(input port)");
  await app.button("Undo").click();
  await expect(control(app, "port")).toHaveValue("70000");
});

test("a tried value follows the rename of its input, and the undo of that", async ({ app }) => {
  await app.tryInput("cpus", "4");
  await app.openFile("prod.yaml", "zone: east\nport: 80\n", "Load inputs file");
  const renames = [
    ["cpus", "cores", "4"],
    ["zone", "region", "east"],
  ];
  for (const [from, to, value] of renames) {
    await act(app, from, "Rename…");
    await reply(app, to);
    await expect(control(app, to)).toHaveValue(value);
  }
  await app.button("Undo").click();
  await app.button("Undo").click();
  for (const [from, , value] of renames) await expect(control(app, from)).toHaveValue(value);
  await expect(app.status).toHaveText("No problems");
});

test("a tried value follows a name that is changed by typing", async ({ app, page }) => {
  await app.tryInput("port", "8080");
  await app.line("port: { type").click();
  await page.keyboard.press("Home");
  for (const key of ["Delete", "Delete", "Delete", "Delete", "a", "t"]) {
    await page.keyboard.press(key);
    await app.settled();
  }
  await expect(control(app, "at")).toHaveValue("8080");
});

test("a masked value is not in its own error message", async ({ app, page }) => {
  const input = "    password: { type: string, constraints: [min_length: 12] }\n";
  await app.paste(SIZED.replace("  inputs:\n", `  inputs:\n${input}`));
  await app.tryInput("password", "hunter2");
  await expect(app.input("password").locator(".problem")).toContainText("length 12 or more");
  await expect(page.locator("body")).not.toContainText("hunter2");
});

test("an output shows its expression, and leads to its text", async ({ app, page }) => {
  await app.tab("Outputs").click();
  await expect(app.output("address")).toContainText(/get_attribute.*known at deployment/);
  await app.output("address").click();
  await expect(app.editor).toBeFocused();
  await page.keyboard.type("my_");
  await expect(app.output("my_address")).toBeVisible();
});

test("the tabs work from the keyboard", async ({ app, page }) => {
  await app.select("vm");
  await app.tab("Node").focus();
  for (const [key, name] of [
    ["ArrowRight", "Inputs"],
    ["End", "Order"],
    ["ArrowRight", "Node"],
    ["ArrowLeft", "Order"],
    ["ArrowLeft", "Outputs"],
  ]) {
    await page.keyboard.press(key);
    await expect(app.tab(name)).toBeFocused();
    await expect(page.getByRole("tabpanel", { name })).toBeVisible();
  }
  await page.keyboard.press("Tab");
  await expect(app.button("label")).toBeFocused();
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in the panels in the ${colorScheme} theme`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    await app.tryInput("cpus", "9");
    for (const name of ["Inputs", "Outputs", "Order"]) {
      await app.tab(name).click();
      expect(await app.violations()).toEqual([]);
    }
  });
}
