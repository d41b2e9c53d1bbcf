// Times the diagram in Chromium, against dist/. scripts/bench runs it.

import { topology } from "../../scripts/make-topology.mjs";
import { quantile, withApp } from "./app.mjs";

const SIZES = [100, 1000, 10_000];
const RUNS = 3;

/** From the paste to the frame after the one that shows the picture, in milliseconds. */
async function firstPicture({ text, count }) {
  const frame = () => new Promise(requestAnimationFrame);
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const start = performance.now();
  document.activeElement.dispatchEvent(
    new ClipboardEvent("paste", { clipboardData, bubbles: true }),
  );
  while (document.querySelector(".diagram-count").textContent !== `${count} nodes`) await frame();
  await frame();
  await frame();
  return performance.now() - start;
}

/** Frames a second while the picture is dragged in a wide circle, or zoomed in and out. */
async function frameRate(gesture) {
  const canvas = document.querySelector(".canvas");
  const { x, y, width, height } = canvas.getBoundingClientRect();
  const at = (angle) => ({
    clientX: x + width / 2 + 600 * Math.sin(angle),
    clientY: y + height / 2 + 600 * (1 - Math.cos(angle)) - 300 * Math.min(angle, 1),
    bubbles: true,
    cancelable: true,
    isPrimary: true,
    buttons: 1,
  });
  const pointer = (type, angle) => canvas.dispatchEvent(new PointerEvent(type, at(angle)));
  pointer("pointerdown", 0);
  const start = performance.now();
  let frames = 0;
  for (let time = 0; time < 3000; time = performance.now() - start, frames++) {
    if (gesture === "pan") pointer("pointermove", (time / 3000) * 2 * Math.PI);
    else
      canvas.dispatchEvent(new WheelEvent("wheel", { ...at(0), deltaY: time < 1500 ? -15 : 15 }));
    await new Promise(requestAnimationFrame);
  }
  const rate = (frames * 1000) / (performance.now() - start);
  pointer("pointerup", 0);
  return rate;
}

async function run(open, count) {
  const page = await open();
  await page.locator(".cm-content").press("ControlOrMeta+A");
  const result = {
    "first picture, ms": await page.evaluate(firstPicture, { text: topology(count), count }),
  };
  const measure = async (name, gesture, scale) => {
    await page.getByRole("button", { name: "Fit", exact: true }).click();
    if (scale) await page.getByTitle("Zoom to 100%").click();
    await page.waitForTimeout(1000);
    result[name] = await page.evaluate(frameRate, gesture);
  };
  await measure("pan when fitted, fps", "pan");
  await measure("pan at 100%, fps", "pan", 1);
  await measure("zoom, fps", "zoom");
  await page.close();
  return result;
}

await withApp(async (open) => {
  console.log(
    `\n| Diagram, median of ${RUNS} | First picture, ms | Pan when fitted, fps | Pan at 100%, fps | Zoom, fps |`,
  );
  console.log("|---|---|---|---|---|");
  for (const count of SIZES) {
    const runs = [];
    while (runs.length < RUNS) runs.push(await run(open, count));
    const median = (name) =>
      Math.round(
        quantile(
          runs.map((it) => it[name]),
          0.5,
        ),
      );
    console.log(`| ${count} nodes | ${Object.keys(runs[0]).map(median).join(" | ")} |`);
  }
});
