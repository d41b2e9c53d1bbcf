// The page goes on when its workers are slow, late or dead.

import { expect, test } from "./app.js";
import { machines, SIZED, VALID } from "./templates.js";

/** Lets a test hold back the workers' answers, and make requests fail. */
function tapWorkers() {
  const tap = { held: undefined, spoil: 0, started: 0, ended: 0, requests: 0 };
  tap.hold = (from = 0) => Object.assign(tap, { held: [], from });
  tap.release = () => {
    const { held } = tap;
    tap.held = undefined;
    for (const deliver of held) deliver();
  };
  window.tap = tap;
  window.Worker = class extends Worker {
    number = tap.started++;
    set onmessage(listener) {
      super.onmessage = (event) =>
        tap.held && this.number >= tap.from
          ? tap.held.push(() => listener(event))
          : listener(event);
    }
    postMessage(request, transfer) {
      tap.requests++;
      if (tap.spoil-- > 0) super.postMessage(new Uint8Array());
      else super.postMessage(request, transfer);
    }
    terminate() {
      tap.ended++;
      super.terminate();
    }
  };
}

test.beforeEach(async ({ closedApp, page }) => {
  await page.addInitScript(tapWorkers);
  await closedApp.open();
  await closedApp.settled();
  await closedApp.paste(VALID);
});

test("the editor works before the worker has arrived", async ({
  closedApp: app,
  page,
  context,
}) => {
  let arrive;
  const arrival = new Promise((resolve) => {
    arrive = resolve;
  });
  await context.route(/worker_bg-\w+\.wasm$/, (route) => arrival.then(() => route.continue()));
  await page.reload();
  await app.pasteWithoutWaiting(machines(2));
  await expect(app.line("vm1")).toBeVisible();
  await expect(app.status).toHaveText("Checking…");
  await expect(page.getByRole("progressbar")).toBeVisible();
  arrive();
  await expect(app.nodes).toHaveCount(2);
});

test("edits wait for a slow worker, and typing survives its answers", async ({
  closedApp: app,
  page,
}) => {
  await app.select("dbms");
  await page.evaluate(() => tap.hold());
  await app.enter("port", "1");
  await app.editor.focus();
  await page.keyboard.press("ControlOrMeta+Home");
  await app.pasteHere("# 🙂 moved\n");
  await app.control("root_password").fill("half");
  await page.evaluate(() => tap.release());
  await expect(app.line("port: 1 ")).toBeVisible();
  await app.settled();

  await page.keyboard.type("way");
  await page.keyboard.press("Enter");
  expect(await app.text()).toBe(
    `# 🙂 moved\n${VALID.replace("5432", "1").replace("hunter2", "halfway")}`,
  );
});

test("a fix lands in the right place in a text that has changed since", async ({
  closedApp: app,
  page,
}) => {
  await app.paste(VALID.replace("port:", "prot:"));
  await page.evaluate(() => tap.hold());
  await page.keyboard.press("ControlOrMeta+Home");
  await app.pasteHere("# moved\n");
  await app.problems.locator(".problem-actions .link").dblclick();
  expect(await app.text()).toBe(`# moved\n${VALID}`);
});

test("a worker that dies is replaced, and the edit is made", async ({ closedApp: app, page }) => {
  await app.select("dbms");
  await page.evaluate(() => Object.assign(tap, { spoil: 1 }));
  await app.enter("port", "1");
  expect(await app.text()).toBe(VALID.replace("5432", "1"));
  expect(await page.evaluate(() => [tap.started, tap.ended])).toEqual([2, 1]);
});

test("a tried value outlives the worker", async ({ closedApp: app, page }) => {
  await app.paste(SIZED);
  await app.tryInput("cpus", "4");
  await page.evaluate(() => Object.assign(tap, { spoil: 1 }));
  await app.tryInput("zone", "south");
  await app.tab("Outputs").click();
  await expect(app.output("label").locator(".evaluated span")).toHaveText("south-4");
  expect(await page.evaluate(() => [tap.started, tap.ended])).toEqual([2, 1]);
});

test("a worker that keeps dying is reported, and can be tried again", async ({
  closedApp: app,
  page,
}) => {
  await page.evaluate(() => Object.assign(tap, { spoil: 2 }));
  await page.keyboard.type("#");
  await expect(page.getByRole("alert")).toContainText("Your text is safe");
  expect(await app.text()).toBe(`${VALID}#`);
  await app.button("Try again").click();
  await expect(app.status).toHaveText("No problems");
});

test("a large layout holds up no analysis, and is ended when it is out of date", async ({
  closedApp: app,
  page,
}) => {
  await page.evaluate(() => tap.hold(1));
  await app.pasteWithoutWaiting(`${machines(100)}    odd: { type: Nothing }\n`);
  await expect(app.status).toHaveText("1 error");
  await app.paste(machines(2));
  await page.evaluate(() => tap.release());
  await expect(app.nodes).toHaveCount(2);
  expect(await page.evaluate(() => [tap.started, tap.ended])).toEqual([2, 1]);
});

test("every script and module is named after its content", async ({
  closedApp: app,
  page,
  context,
}) => {
  const names = [];
  context.on("request", (request) => names.push(request.url().slice(app.url.length)));
  await page.reload();
  await app.settled();
  const code = names.filter((name) => /\.(js|wasm|css)$/.test(name));
  expect(code.filter((name) => name.startsWith("worker"))).toHaveLength(2);
  expect(code.filter((name) => !/-[A-Z0-9]{8}\.\w+$/.test(name))).toEqual([]);
});
