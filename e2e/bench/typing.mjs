// Times the way from a keystroke to fresh diagnostics, and the page's long tasks meanwhile.
//
// Each key makes a mistake or fixes it. The clock runs from the key's event until the frame that
// shows the new count of problems.

import { join } from "node:path";
import { topology } from "../../scripts/make-topology.mjs";
import { filesIn, openFiles, quantile, settled, verdict, withApp } from "./app.mjs";

const KEYS = 30;
/** Between fresh diagnostics and the next key. */
const PAUSE_MS = 120;
const ETSI = "corpus/tacker/samples/tests/etc/samples/etsi/nfv/sample_compliance_test";
const LAST_NODE = "\n    last:\n      type: example.Disk\n      properties:\n        size: 1 GB";
const ARROW = "\n      requirements:\n        - dependency: disk_0";

function watch() {
  Object.assign(window, { times: [], longTasks: [], pressed: 0 });
  addEventListener(
    "keydown",
    ({ timeStamp }) => Object.assign(window, { pressed: timeStamp }),
    true,
  );
  const note = () => requestAnimationFrame(() => times.push(performance.now() - pressed));
  const changes = { characterData: true, childList: true, subtree: true };
  new MutationObserver(note).observe(document.querySelector("[role=status]"), changes);
  new PerformanceObserver((list) =>
    longTasks.push(...list.getEntries().map((it) => it.duration)),
  ).observe({ type: "longtask" });
}

/** Types at the end of the file in front, after `more` has been put there. */
async function type(open, files, more) {
  const page = await open();
  await openFiles(page, files);
  await page.locator(".cm-content").press("ControlOrMeta+End");
  await page.keyboard.insertText(more);
  await settled(page);
  await page.waitForTimeout(1000);
  await page.evaluate(watch);
  for (let key = 0; key < KEYS; key++) {
    await page.keyboard.press(key % 2 ? "Backspace" : "x");
    await page.waitForFunction((key) => times.length > key, key, { polling: 20, timeout: 10_000 });
    await page.waitForTimeout(PAUSE_MS);
  }
  await settled(page);
  const measured = await page.evaluate(() => ({ times, longTasks }));
  await page.close();
  return measured;
}

const rows = [];
for (const [count, target] of [[100, 50], [1000, 150], [10_000]]) {
  const files = { "service.yaml": topology(count - 1) };
  rows.push([`${count} nodes, in a value`, files, LAST_NODE, target]);
  if (target) rows.push([`${count} nodes, in an arrow's target`, files, LAST_NODE + ARROW, target]);
}
if (process.env.TOSCOPE_SHARED) {
  const files = filesIn(join(process.env.TOSCOPE_SHARED, ETSI));
  rows.push([
    "ETSI package",
    files,
    "\nnode_types:\n  Last:\n    derived_from: tosca.nodes.Root",
    50,
  ]);
}

await withApp(async (open) => {
  console.log(
    `\n| Typing, ${KEYS} keys | Median | 90th percentile | Target | Tasks over 50 ms |\n|---|---|---|---|---|`,
  );
  for (const [label, files, more, target] of rows.filter(([it]) => it.match(process.argv[2]))) {
    const { times, longTasks } = await type(open, files, more);
    const [median, high] = [0.5, 0.9].map((share) => Math.round(quantile(times, share)));
    const goal = target ? `${target} ms: ${verdict(median <= target)}` : "";
    const tasks = longTasks.length
      ? `${longTasks.length}, up to ${Math.max(...longTasks)} ms`
      : "none";
    console.log(`| ${label} | ${median} ms | ${high} ms | ${goal} | ${tasks} |`);
  }
});
