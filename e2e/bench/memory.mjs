// Weighs the page and its workers over thousands of edits: typing, a new node, a form and a deletion.

import { printRow } from "../../bench/measure.mjs";
import { topology } from "../../scripts/make-topology.mjs";
import { openFiles, settled, verdict, withApp } from "./app.mjs";

const [WARM_UP, EDITS, THOUSANDS] = [200, 1000, 4];
/** What may be called flat, for each of the measures. */
const MOST_GROWTH_MB = 1;

/** Keeps hold of the WebAssembly's memory, in the page and in a worker. */
function tap() {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (...parts) => {
    const loaded = await instantiateStreaming(...parts);
    self.memory = loaded.instance.exports.memory;
    return loaded;
  };
}

async function prepare(page) {
  await page.addInitScript(tap);
  await page.context().route(/\/worker-\w+\.js$/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${tap})();${await response.text()}` });
  });
}

/** Five edits, each of which is analysed and drawn. */
async function edit(page, round) {
  const rest = () => page.waitForFunction(() => document.querySelector("[data-busy=false]"));
  const steps = [
    () =>
      page.keyboard.insertText(
        `    extra_${round}: { type: example.Disk, properties: { size: 2 GB } }`,
      ),
    () => page.keyboard.insertText("x"),
    () => page.keyboard.press("Backspace"),
    async () => {
      await page
        .locator("[data-property=size] input")
        .first()
        .fill(`${round + 3}`);
      await page.keyboard.press("Enter");
    },
    async () => {
      await page.locator(".cm-content").press("ControlOrMeta+End");
      await page.keyboard.press("Shift+Home");
      await page.keyboard.press("Shift+Home");
      await page.keyboard.press("Delete");
    },
  ];
  for (const step of steps) {
    await step();
    await rest();
  }
}

async function weigh(page) {
  await settled(page);
  const session = await page.context().newCDPSession(page);
  // What JavaScript drops is freed in the WebAssembly by a later task.
  for (let round = 0; round < 3; round++) {
    await session.send("HeapProfiler.collectGarbage");
    await page.waitForTimeout(200);
  }
  const wasm = (it) => it.evaluate(() => memory.buffer.byteLength);
  return {
    "The page's JavaScript": (await session.send("Runtime.getHeapUsage")).usedSize,
    "The page's WebAssembly": await wasm(page),
    "The worker's WebAssembly": await wasm(page.workers()[0]),
  };
}

await withApp(async (open) => {
  const page = await open(prepare);
  await openFiles(page, { "service.yaml": topology(24) });
  await page.locator(".cm-content").press("ControlOrMeta+End");
  let round = 0;
  while (round < WARM_UP / 5) await edit(page, round++);
  const weights = [await weigh(page)];
  // Later thousands tell a leak from what only fills up. Chromium keeps the elements of the last
  // 1,000 insertions for an undo of its own, and that stack is full after 2,500 of these edits.
  const totals = Array.from({ length: THOUSANDS }, (_, at) => WARM_UP + (at + 1) * EDITS);
  for (const total of totals) {
    while (round < total / 5) await edit(page, round++);
    weights.push(await weigh(page));
  }
  printRow(["Memory, after edits", WARM_UP, ...totals], true);
  for (const name of Object.keys(weights[0])) {
    const sizes = weights.map((it) => it[name] / 1e6);
    const cell = (size, at) =>
      `${size.toFixed(1)} MB${at > 0 ? `: ${verdict(size - sizes[at - 1] < MOST_GROWTH_MB)}` : ""}`;
    printRow([name, ...sizes.map(cell)]);
  }
});
