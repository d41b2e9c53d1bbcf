// Gestures that come sooner than the page's answers, each of which must reach its own item.

import { expect, test } from "./app.js";
import { fieldIn, first } from "./inspector.js";

const document = ({ tags = [], env = {}, members = ["it"], more = "" }) =>
  `tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    it:
      type: Thing
      properties:
        tags: [${tags.join(", ")}]
        env: {${Object.entries(env).map(([key, value]) => ` ${key}: ${value}`)} }
${more}    a: { type: Root }
    b: { type: Root }
  groups:
    team: { type: tosca.groups.Root, members: [${members.join(", ")}] }
node_types:
  Thing:
    derived_from: Root
    properties:
      tags: { type: list, required: false, entry_schema: string }
      env: { type: map, required: false, entry_schema: string }
      motto: { type: string, required: false }
      memory: { type: scalar-unit.size, required: false }
      ports: { type: range, required: false }
`;

async function start(app, parts) {
  await app.paste(document(parts));
  await app.select("it");
}

/** Each request reaches the worker late, as if the template were large or the machine slow. */
function slowWorker(page) {
  return page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...message) {
      setTimeout(() => post.apply(this, message), 80);
    };
  });
}

/** The second click comes when the page has answered the first. */
async function slowDoubleClick(app, control) {
  await control.hover();
  for (const clickCount of [1, 2]) {
    await app.page.mouse.down({ clickCount });
    await app.page.mouse.up({ clickCount });
    await app.settled();
  }
}

/** The input that shows `value` among the parts of a property, wherever it is by now. */
async function inputOf(app, property, value) {
  const find = (field, value) =>
    [...field.querySelectorAll(".parts .control")].find((input) => input.value === value);
  const input = (await app.field(property).evaluateHandle(find, value)).asElement();
  expect(input, `the field of ${value}`).not.toBeNull();
  return input;
}

test("typing goes to the item that was clicked, when one above it goes", async ({ app, page }) => {
  await start(app, { tags: ["alpha", "beta", "gamma"] });
  await first(fieldIn(app.field("tags"), "1")).fill("");
  await first(fieldIn(app.field("tags"), "2")).click();
  await expect(app.line("tags: [beta, gamma]")).toBeVisible();
  await app.settled();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.type("NEW\n");
  expect(await app.text()).toBe(document({ tags: ["NEW", "gamma"] }));
});

test("a double click removes one entry, be it quick or slow", async ({ app }) => {
  const members = ["a", "b", "it"];
  await start(app, { tags: ["x", "x", "y", "z"], env: { A: "a", B: "b" }, members });
  await app.button("Remove Item 1 of tags").dblclick();
  await app.settled();
  await slowDoubleClick(app, app.button("Remove Item 1 of tags"));
  await slowDoubleClick(app, app.button("Remove A"));
  await app.button("team").click();
  await slowDoubleClick(app, app.button("Remove a"));
  await app.button("Remove b").dblclick();
  expect(await app.text()).toBe(document({ tags: ["y", "z"], env: { B: "b" } }));
  await expect(app.notices).toBeEmpty();

  await slowDoubleClick(app, app.button("Undo"));
  expect(await app.text()).toBe(document({ tags: ["y", "z"], env: { B: "b" }, members }));
});

test("a double click on a fix applies that fix alone", async ({ app }) => {
  // With so many, the list keeps its height, and the next fix takes the first one's place.
  const others = [..."defghij"].map((name) => `    ${name}: { type: Compte }\n`).join("");
  const nodes = (type) => `    c: { type: ${type} }\n${others}`;
  await app.paste(document({ more: nodes("Compte") }));
  await slowDoubleClick(app, app.problems.first().locator(".problem-actions .link").first());
  expect(await app.text()).toBe(document({ more: nodes("Compute") }));
});

test("a menu of fixes that opens right after a key is for the new text", async ({ app, page }) => {
  const parts = (name, type) => ({ more: `    ${name}: { type: ${type} }\n` });
  await app.paste(document(parts("c", "Compte")));
  await app.line("Compte").click();
  await slowWorker(page);
  await page.keyboard.press("Home");
  await page.keyboard.insertText("long_");
  await page.keyboard.press("ControlOrMeta+.");
  await app.settled();
  await expect(page.getByRole("menuitem").first()).toBeFocused();
  await page.keyboard.press("Enter");
  expect(await app.text()).toBe(document(parts("long_c", "Compute")));
});

for (const seed of process.env.TOSCOPE_EXHAUSTIVE ? [1, 2, 3] : [1]) {
  test(`quick random gestures do what a model says, with seed ${seed}`, async ({ app, page }) => {
    let [state, count] = [seed * 7919, 0];
    const below = (bound) => {
      state = (state * 48271) % 2147483647;
      return state % bound;
    };
    const fresh = () => `v${count++}`;
    const tags = Array.from({ length: 7 }, fresh);
    const env = Object.fromEntries([..."ABCD"].map((key) => [key, fresh()]));
    await start(app, { tags, env });
    await slowWorker(page);

    const enter = async (input, text) => {
      await input.click();
      await page.keyboard.press("ControlOrMeta+A");
      await (text ? page.keyboard.insertText(text) : page.keyboard.press("Delete"));
      // Otherwise the next gesture leaves the field.
      if (below(2)) await page.keyboard.press("Enter");
    };
    const remove = async (input) => {
      const find = (input) => input.closest(".field-control").querySelector("[title^=Remove]");
      await input.hover();
      await (await input.evaluateHandle(find)).click({ clickCount: 1 + below(2) });
    };
    /** Gives the new value, which is empty if the entry is to go. */
    const change = async (input, mayGo) => {
      const kind = mayGo ? below(4) : 0;
      const value = kind < 2 ? fresh() : "";
      await (kind === 3 ? remove(input) : enter(input, value));
      return value;
    };
    const changeItem = async () => {
      const at = below(tags.length);
      const value = await change(await inputOf(app, "tags", tags[at]), tags.length > 3);
      tags.splice(at, 1, ...(value ? [value] : []));
    };
    const changeEntry = async () => {
      const keys = Object.keys(env);
      const key = keys[below(keys.length)];
      env[key] = await change(await inputOf(app, "env", env[key]), keys.length > 1);
      if (!env[key]) delete env[key];
    };
    const moveItem = async () => {
      const [at, isUp] = [below(tags.length - 1), below(2)];
      await (await inputOf(app, "tags", tags[at + isUp])).click();
      await page.keyboard.press(isUp ? "Alt+ArrowUp" : "Alt+ArrowDown");
      tags.splice(at, 2, tags[at + 1], tags[at]);
    };
    const addItem = async () => {
      await app.button("Add item to tags").click();
      await expect(app.field("tags").locator(".parts .control:focus")).toHaveValue("");
      tags.push(fresh());
      await page.keyboard.insertText(tags.at(-1));
    };

    const gestures = [changeItem, changeItem, changeItem, changeEntry, moveItem, addItem];
    for (let step = 0; step < 40; step++) await gestures[below(gestures.length)]();
    await app.inspected.click();
    expect(await app.text()).toBe(document({ tags, env }));
    await expect(app.notices).toBeEmpty();
  });
}

test("a string takes a call, and in quotes the text of one", async ({ app }) => {
  await start(app, {});
  const expectMotto = async (value) =>
    expect(await app.text()).toBe(document({ more: `        motto: ${value}\n` }));
  await app.enter("motto", "{ get_input: x");
  await expect(app.field("motto").getByRole("alert")).toContainText("not a whole one");
  await expect(app.control("motto")).toHaveValue("{ get_input: x");
  await app.enter("motto", "{ get_input: x }");
  await expectMotto("{ get_input: x }");

  await app.enter("motto", '"{ get_input: x }"');
  await expectMotto('"{ get_input: x }"');
  await expect(app.control("motto")).toHaveValue('"{ get_input: x }"');
  await app.enter("motto", "{{ name }}");
  await expectMotto('"{{ name }}"');
});

test("a unit or a bound that is chosen after a whole value counts", async ({ app }) => {
  await start(app, { more: "        memory: 1 GiB\n" });
  const unit = app.field("memory").getByRole("combobox");
  await app.control("memory").fill("2 GB");
  await expect(unit).toHaveValue("GB");
  await unit.focus();
  await unit.selectOption("GiB");
  await app.control("ports").fill("[1, 10]");
  await app.button("Make ports unbounded").click();
  const more = "        memory: 2 GiB\n        ports: [1, UNBOUNDED]\n";
  expect(await app.text()).toBe(document({ more }));
});
