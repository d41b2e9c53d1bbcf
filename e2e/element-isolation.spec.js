// The element inside another site's page: what it loads, what it leaves alone, and how it fails.

import { documented, expect, inline, test } from "./embedding.js";
import { machines, VALID } from "./templates.js";

const GAP = '<div style="height: 3000px"></div>';

/** Counts the workers, and keeps the page's WebAssembly memory. */
function tap() {
  window.workers = { started: 0, ended: 0, spoil: 0 };
  window.Worker = class extends Worker {
    number = workers.started++;
    postMessage(order) {
      const isSpoilt = order.request && workers.spoil-- > 0;
      super.postMessage(isSpoilt ? { ...order, request: new Uint8Array() } : order);
    }
    terminate() {
      workers.ended++;
      super.terminate();
    }
  };
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...parts) => {
    const instance = await instantiate(...parts);
    window.memory = instance.exports.memory;
    return instance;
  };
}

test("twenty elements work under the documented policy, and share the workers", async ({
  host,
  page,
}) => {
  const [name, policy] = documented("Content-Security-Policy:", host.toscope)
    .trim()
    .split(/(?<=Policy): /);
  host.headers[name] = policy;
  host.files["docs/large.yaml"] = machines(70);
  const modes = ["", "show-source", "editable"];
  const elements = Array.from({ length: 20 }, (_, n) =>
    n % 7 === 6
      ? '<tosca-topology src="large.yaml"></tosca-topology>'
      : inline(machines(n + 1), modes[n % 3]),
  );
  await page.addInitScript(tap);
  await host.open(elements.join(""));
  const mostAlive = [];
  for (const [n, element] of (await host.elements.all()).entries()) {
    await element.evaluate((it) => it.scrollIntoView());
    await expect(element.locator("[data-node]").first()).toBeVisible();
    await expect(element.locator("[data-node]")).toHaveCount(n % 7 === 6 ? 70 : n + 1);
    mostAlive.push(await page.evaluate(() => workers.started - workers.ended));
  }
  expect(Math.max(...mostAlive)).toBe(2);
  expect(await host.received("ready")).toHaveLength(20);
  expect(host.loaded(/\.wasm$/)).toHaveLength(1);

  const kept = await page.evaluate(async () => [
    localStorage.length + sessionStorage.length + document.cookie.length,
    ...(await indexedDB.databases()),
    ...(await caches.keys()),
    document.styleSheets.length + document.adoptedStyleSheets.length,
  ]);
  expect(kept).toEqual([0, 0]);
  expect(host.loaded(/service-worker/)).toEqual([]);
});

test("nothing but embed.js loads until an element is near", async ({ host, page }) => {
  await host.open(`${GAP}${inline(VALID, 'editable select="monitor"')}`);
  await expect(host.element.locator("pre")).toHaveText(VALID);
  await page.waitForLoadState("networkidle");
  expect(host.requests.filter((url) => url.startsWith(host.toscope))).toEqual([
    `${host.toscope}embed.js`,
  ]);

  const top = await host.element.evaluate((it) => {
    scrollTo(0, it.offsetTop - innerHeight - 100);
    return scrollY;
  });
  await host.ready(1);
  await expect(host.selected).toHaveText("monitor");
  await page.evaluate(() => new Promise(requestAnimationFrame));
  expect(await page.evaluate(() => scrollY)).toBe(top);
});

test("a removed element frees its memory, and the last one its workers", async ({ host, page }) => {
  await page.addInitScript(tap);
  await host.show(inline(VALID));
  const cycle = (count) =>
    page.evaluate(
      async ([count, value]) => {
        window.gone ??= [];
        for (let n = 0; n < count; n++) {
          const element = Object.assign(document.createElement("tosca-topology"), { value });
          element.setAttribute("select", "vm1");
          element.toggleAttribute("editable", n % 5 === 0);
          document.body.prepend(element);
          // Some leave while they are still at work.
          await new Promise((next) =>
            n % 3 === 2 ? setTimeout(next, n * 3) : element.addEventListener("toscope-ready", next),
          );
          element.remove();
          gone.push(new WeakRef(element));
        }
        return memory.buffer.byteLength;
      },
      [count, machines(50)],
    );
  const warm = await cycle(6);
  expect((await cycle(24)) - warm).toBeLessThan(600_000);

  await host.element.evaluate((it) => it.remove());
  await expect.poll(() => page.evaluate(() => workers.started - workers.ended)).toBe(0);
  const alive = async () => {
    await page.requestGC();
    return page.evaluate(() => gone.filter((it) => it.deref()).length);
  };
  // CodeMirror keeps one DOM range for all its measuring, which stays in the last editor's element.
  await expect.poll(alive).toBeLessThanOrEqual(1);
});

test("when the shared worker dies, every element goes on", async ({ host, page }) => {
  await page.addInitScript(tap);
  await host.open(inline(machines(1)) + inline(machines(2)));
  await host.ready(2);
  await page.evaluate(() => Object.assign(workers, { spoil: 1 }));
  await host.setValue(machines(3));
  await expect(host.element.locator("[data-node]")).toHaveCount(3);
  await host.elements.last().locator("[data-node=vm1]").click();
  await expect(host.selected).toHaveText("vm1");
  expect(await page.evaluate(() => workers.ended)).toBe(1);
});

test("the wheel and the keys are the page's, unless they are meant", async ({ host, page }) => {
  const { app } = host;
  await host.show(`${inline(VALID, "editable")}${GAP}`);
  const scale = await app.scene.getAttribute("transform");
  await app.canvas.hover();
  await page.mouse.wheel(0, 40);
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(40);
  await expect(app.scene).toHaveAttribute("transform", scale);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -40);
  await page.keyboard.up("Control");
  await expect(app.scene).not.toHaveAttribute("transform", scale);
  expect(await page.evaluate(() => scrollY)).toBe(40);

  await page.evaluate(() => addEventListener("keydown", ({ key }) => received.push(["key", key])));
  await app.canvas.focus();
  for (const key of ["ArrowRight", "/"]) await page.keyboard.press(key);
  await app.editor.press("s");
  expect(await host.received("key")).toEqual(["/"]);
});

test("its height, theme and colours follow the page, and no other style does", async ({
  host,
  page,
}) => {
  const head = `<style>
    * { letter-spacing: 9px; text-transform: uppercase; font-size: 40px; --accent: red; --dg-card: red }
    button, svg, .viewer { display: none !important }
    .night { color: oklch(0.9 0.02 250); background: #222 }
    tosca-topology { --toscope-accent: rgb(1, 2, 3) }
  </style>`;
  const { app } = host;
  await host.show(inline(machines(1), 'select="vm0"'), { head });
  const box = page.locator(".toscope");
  await expect(app.button("Topology")).toHaveCSS("letter-spacing", "normal");
  await expect(app.node("vm0").locator(".dg-title")).toHaveCSS("text-transform", "none");
  await expect(app.node("vm0").locator(".dg-box")).toHaveCSS("stroke", "rgb(1, 2, 3)");

  await expect(box).toHaveCSS("color-scheme", "light");
  await page.evaluate(() => document.querySelector("main").classList.add("night"));
  await expect(box).toHaveCSS("color-scheme", "dark");
  await host.set({ theme: "light" });
  await expect(box).toHaveCSS("color-scheme", "light");

  const height = async () => (await host.element.boundingBox()).height;
  const small = await height();
  await host.setValue(machines(20));
  await expect.poll(height).toBeGreaterThan(small + 100);
  await expect(app.button("100%")).toBeAttached();
  await host.set({ style: "height: 200px" });
  expect([await height(), (await box.boundingBox()).height]).toEqual([200, 200]);
  const bottom = async (it) => it.boundingBox().then(({ y, height }) => y + height);
  await expect.poll(async () => (await bottom(app.node("vm19"))) < (await bottom(box))).toBe(true);
});

test("it has a width where its page gives it none, and fits a narrow screen", async ({
  host,
  page,
}) => {
  const layouts = ["display: flex", "display: grid; place-items: center", "width: fit-content"];
  const nested = `<div style="display: flex"><div>${inline(VALID)}</div></div>`;
  await page.setViewportSize({ width: 1000, height: 2400 });
  await host.open(
    layouts.map((style) => `<div style="${style}">${inline(VALID)}</div>`).join("") + nested,
  );
  await host.ready(4);
  const widths = () => host.elements.evaluateAll((all) => all.map((it) => it.offsetWidth));
  expect(await widths()).toEqual([720, 720, 720, 720]);
  await page.setViewportSize({ width: 376, height: 2400 });
  expect(await widths()).toEqual([360, 360, 360, 360]);
});

test("it prints whole and light, however it was zoomed", async ({ host, page }) => {
  const { app } = host;
  await host.show(inline(machines(12), 'theme="dark"'));
  await app.canvas.hover();
  for (let step = 0; step < 5; step++) await app.button("Zoom in").click();
  await page.emulateMedia({ media: "print" });
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.setViewportSize({ width: 500, height: 860 });
  const printed = page.locator(".print-copy [data-node]");
  await expect(printed).toHaveCount(12);
  for (const node of await printed.all()) await expect(node).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole("button", { name: /Full screen|Zoom in/ })).toHaveCount(0);
  await expect(page.locator(".toscope")).toHaveCSS("color-scheme", "light");
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  await expect(printed).toHaveCount(0);
});

test.describe("a failure shows its cause, and the source", () => {
  test.beforeEach(({ host }) => {
    host.app.allowed.push(/^error: /, /^request: http:\/\/localhost:/);
    host.files["docs/service.yaml"] = VALID;
  });

  test("of a file that cannot be had", async ({ host, page }) => {
    await host.open('<tosca-topology src="nothing.yaml"></tosca-topology>');
    await expect(page.getByRole("alert")).toContainText(
      "nothing.yaml could not be opened: the server answered 404",
    );
    await host.set({ src: `${host.url.replace("127.0.0.1", "localhost")}docs/service.yaml` });
    await expect(page.getByRole("alert")).toContainText("CORS");
    await expect(page.getByRole("link", { name: "service.yaml" })).toBeVisible();
    await host.set({ src: "service.yaml" });
    await expect(host.app.nodes).toHaveCount(3);
    await expect(page.getByRole("alert")).toHaveCount(0);
  });

  test("of a policy that lacks a source", async ({ host, page }) => {
    const origin = new URL(host.toscope).origin;
    const [name, policy] = documented("Content-Security-Policy:", host.toscope)
      .trim()
      .split(/(?<=Policy): /);
    for (const [whole, less, remedy] of [
      [" 'wasm-unsafe-eval'", "", "'wasm-unsafe-eval' in script-src"],
      ["blob: ", "", "blob: in worker-src"],
      [`'self' ${origin}`, "'self'", `${origin} in connect-src`],
    ]) {
      host.headers[name] = policy.replace(whole, less);
      await host.open('<tosca-topology src="service.yaml"></tosca-topology>');
      await expect(page.getByRole("alert")).toContainText(`It must allow ${remedy}`);
      await expect(page.locator("pre")).toHaveText(VALID);
    }
  });

  test("of a browser without WebAssembly", async ({ host, page }) => {
    await page.addInitScript(() => delete window.WebAssembly);
    await host.open(inline(VALID));
    await expect(page.getByRole("alert")).toContainText("WebAssembly");
    await expect(page.locator("pre")).toHaveText(VALID);
    expect(await host.app.violations()).toEqual([]);
  });
});
