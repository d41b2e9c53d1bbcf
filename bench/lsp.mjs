// Times `toscope lsp` from a change to its diagnostics, against one analysis of the same text, and
// reads its memory over many changes.

import { execFileSync, spawn } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { topology } from "../scripts/make-topology.mjs";
import { built, printRow, scratchFolder, toscope, writeFiles } from "./measure.mjs";
import { REPOSITORIES } from "./repositories.mjs";

const TARGET = 2;
const CHANGES = 10_000;

class Client {
  #process = spawn(toscope, ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
  #received = Buffer.alloc(0);
  #version = 0;
  #uri;
  #onChecked;

  constructor(folder, file) {
    this.#process.stdout.on("data", (chunk) => this.#receive(chunk));
    this.#uri = pathToFileURL(join(folder, file)).href;
    this.#send({ id: 1, method: "initialize", params: { rootUri: pathToFileURL(folder) } });
    const text = readFileSync(join(folder, file), "utf8");
    this.lastLine = text.split("\n").length - 1;
    const textDocument = { uri: this.#uri, languageId: "yaml", version: 0, text };
    this.#send({ method: "textDocument/didOpen", params: { textDocument } });
  }

  /** Rewrites a comment in the last line. Gives the milliseconds until the diagnostics. */
  change() {
    const version = ++this.#version;
    const [start, end] = [0, 99].map((character) => ({ line: this.lastLine, character }));
    const contentChanges = [{ range: { start, end }, text: `# ${version}` }];
    const params = { textDocument: { uri: this.#uri, version }, contentChanges };
    return new Promise((resolve) => {
      const sentAt = performance.now();
      this.#onChecked = () => resolve(performance.now() - sentAt);
      this.#send({ method: "textDocument/didChange", params });
    });
  }

  get megabytes() {
    const kilobytes = execFileSync("ps", ["-o", "rss=", "-p", `${this.#process.pid}`]);
    return Number(kilobytes) / 1000;
  }

  end() {
    this.#process.stdin.end();
  }

  #send(message) {
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    this.#process.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }

  #receive(chunk) {
    this.#received = Buffer.concat([this.#received, chunk]);
    while (this.#received.includes("\r\n\r\n")) {
      const start = this.#received.indexOf("\r\n\r\n") + 4;
      const end = start + Number(this.#received.toString("latin1", 0, start).match(/\d+/)[0]);
      if (this.#received.length < end) return;
      const { params } = JSON.parse(this.#received.subarray(start, end));
      this.#received = this.#received.subarray(end);
      if (params?.uri === this.#uri && params.version === this.#version) this.#onChecked?.();
    }
  }
}

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

const nodes = writeFiles(scratchFolder(), { "service.yaml": topology(1000) });
const files = writeFiles(scratchFolder(), REPOSITORIES[0].files(499));
const [FIRST, SECOND] = [0, 1].map((it) => `apps/app${it}/service.yaml`);
const more = (_, at) => `    more${at}: { type: lib.Server${at}, properties: { name: a } }\n`;
appendFileSync(join(files, SECOND), Array.from({ length: 96 }, more).join(""));
/** The folder, the file that changes, and the template whose analysis that needs. */
const CASES = {
  "1,000 nodes": [nodes, "service.yaml", "service.yaml"],
  "1,000 files, in a template of 100 nodes": [files, SECOND, SECOND],
  "1,000 files, in a template of 4 nodes": [files, FIRST, FIRST],
  "1,000 files, in the library": [files, "lib/types0.yaml", FIRST],
};

printRow(["Change", "To its diagnostics", "One analysis", "Ratio"], true);
for (const [name, [folder, changed, entry]] of Object.entries(CASES)) {
  const client = new Client(folder, changed);
  await client.change();
  // The whole folder is checked meanwhile.
  await pause(3000);
  // In turns, since the speed of a shared machine drifts.
  const [ofServer, ofAnalysis] = [[], []];
  for (let round = 0; round < 3; round++) {
    for (let count = 0; count < 100; count++) ofServer.push(await client.change());
    await pause(1000);
    const timing = execFileSync(join(built, "examples/timing"), [entry, changed], { cwd: folder });
    ofAnalysis.push(JSON.parse(timing).medianAgain);
  }
  client.end();
  const [own, one] = [median(ofServer), median(ofAnalysis)];
  const ratio = `${(own / one).toFixed(2)}×${own / one > TARGET ? `, over ${TARGET}` : ""}`;
  printRow([name, `${own.toFixed(2)} ms`, `${one.toFixed(2)} ms`, ratio]);
}

const marks = [0.1, 0.4, 0.7, 1].map((share) => share * CHANGES);
console.log();
printRow(["Memory after so many changes", ...marks.map((it) => it.toLocaleString("en"))], true);
for (const [name, [folder, changed]] of Object.entries(CASES).slice(0, 2)) {
  const [client, readings] = [new Client(folder, changed), []];
  for (let count = 1; count <= CHANGES; count++) {
    await client.change();
    // A pause lets the other files be checked too.
    if (count % 1000 === 0) await pause(500);
    if (marks.includes(count)) readings.push(`${client.megabytes.toFixed(1)} MB`);
  }
  client.end();
  printRow([name, ...readings]);
}
