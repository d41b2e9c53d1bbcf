// Tar files as the `tar` command writes them, whole and damaged.

import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { packTar } from "modern-tar";
import { afterAll, expect, test } from "vitest";
import { untar } from "../archive/tar.ts";

const LONG_NAME = `${"long-é".repeat(30)}.txt`;

const folder = fs.mkdtempSync(join(tmpdir(), "toscope-"));
fs.mkdirSync(join(folder, "empty"));
fs.writeFileSync(join(folder, "run.sh"), "run");
fs.chmodSync(join(folder, "run.sh"), 0o750);
fs.utimesSync(join(folder, "run.sh"), 1000, 1000);
fs.linkSync(join(folder, "run.sh"), join(folder, "hard"));
fs.symlinkSync("run.sh", join(folder, "soft"));
fs.writeFileSync(join(folder, LONG_NAME), "long");
fs.writeFileSync(join(folder, "zeros"), new Uint8Array(1024));
afterAll(() => fs.rmSync(folder, { recursive: true }));

const tar = (...options: string[]) =>
  execFileSync("tar", ["-cf-", "-b1", "-C", folder, ...options]);

function read(bytes: Uint8Array) {
  return untar(new File([Uint8Array.from(bytes)], "a.tar"), bytes);
}

async function textsOf(bytes: Uint8Array) {
  const entries = await read(bytes);
  return Promise.all(entries.map(async ({ name, content }) => [name, await content?.text()]));
}

test.each([[[]], [["--format=pax"]], [["-z"]]])("tar %j gives its files", async (options) => {
  const archive = tar(...options, "empty", "run.sh", "hard", "soft", LONG_NAME);
  expect(await textsOf(archive)).toEqual([
    ["run.sh", "run"],
    ["hard", "run"],
    ["soft", undefined],
    [LONG_NAME, "long"],
  ]);
  expect((await read(archive))[0]).toMatchObject({ mode: 0o750, modified: new Date(1_000_000) });
});

test("a gzip file may have several members, and padding", async () => {
  const whole = tar("run.sh");
  const members = [whole.subarray(0, 300), whole.subarray(300)].map((it) => gzipSync(it));
  expect(await textsOf(Buffer.concat([...members, Buffer.alloc(9)]))).toEqual([["run.sh", "run"]]);
});

test("a file that is cut anywhere before its end marker is refused", async () => {
  const whole = tar("--format=ustar", "run.sh", "zeros");
  for (let block = 512; block <= whole.length - 1024; block += 512) {
    for (const size of [block, block + 1, block + 511])
      await expect(read(whole.subarray(0, size)), `${size}`).rejects.toThrow("is cut short");
  }
  await expect(read(gzipSync(whole).subarray(0, -4))).rejects.toThrow("is cut short");
});

test("a damaged header is refused", async () => {
  await expect(read(tar("run.sh").fill("x", 0, 1))).rejects.toThrow("cut short or damaged");
});

test.each(["", "a: 1\n", "a: 1\n".repeat(200)])("gzip of other data is refused", async (text) => {
  await expect(read(gzipSync(text))).rejects.toThrow("`a.tar` holds no tar archive.");
});

test("a sparse file is refused, and not given without its holes", async () => {
  const archive = tar("run.sh");
  archive.write("S", 156);
  archive.write("ustar  \0", 257);
  await expect(read(archive)).rejects.toThrow("holds a sparse file");
});

test("more than 20,000 entries are refused", { timeout: 60_000 }, async () => {
  const one = await packTar([{ header: { name: "a/", type: "directory", size: 0 } }]);
  const headers = Array(20_001).fill(one.subarray(0, 512));
  await expect(read(Buffer.concat([...headers, one]))).rejects.toThrow("limit of 20,000");
});
