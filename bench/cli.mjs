// Measures the CLI and the core against their targets, and prints a table. scripts/bench runs it.
//
// The peers are taken from the virtual environment that TOSCOPE_PEERS names, or else from PATH.
// An ETSI package and a Cloudify blueprint are measured too when TOSCOPE_SHARED names the corpus.

import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { topology } from "../scripts/make-topology.mjs";
import { built, cpuTime, printRow, scratchFolder, toscope, writeFiles } from "./measure.mjs";

const ETSI =
  "corpus/tacker/samples/tests/etc/samples/etsi/nfv/sample_compliance_test/Definitions/helloworld3_top.vnfd.yaml";
const PEERS = { "opera-tosca-parser": ["parse"], "tosca-parser": ["--template-file"] };
const VERSION = "tosca_definitions_version: tosca_simple_yaml_1_3\n";

const many = (count, item) => Array.from({ length: count }, (_, n) => item(n));
/** Each derives from the one of half its number, as a large library does: wide, and some levels deep. */
const type = (n) => `  example.Part${n}:
    derived_from: ${n > 0 ? `example.Part${n >> 1}` : "tosca.nodes.Root"}
    properties:
      size_${n}: { type: integer, default: 1, constraints: [ in_range: [ 1, 9 ] ] }
    capabilities:
      port_${n}: tosca.capabilities.Endpoint
`;

/** What grows, its smaller count, and the files for a count. */
const GROWING = [
  ["nodes", 1000, (count) => ({ "main.yaml": topology(count) })],
  [
    "types",
    1000,
    (count) => ({ "main.yaml": `${VERSION}node_types:\n${many(count, type).join("")}` }),
  ],
  [
    "imports",
    400,
    (count) => ({
      "main.yaml": `${VERSION}imports:\n${many(count, (n) => `  - t${n}.yaml\n`).join("")}`,
      ...Object.fromEntries(
        many(count, (n) => [`t${n}.yaml`, `${VERSION}node_types:\n${type(n)}`]),
      ),
    }),
  ],
  // Eight nodes have four misspelt names, and every one of the errors is listed.
  ["errors", 100, (count) => ({ "main.yaml": misspelt(topology(2 * count)) })],
  ["errors, most not listed", 1000, (count) => ({ "main.yaml": misspelt(topology(2 * count)) })],
];

function misspelt(text) {
  return text
    .replaceAll("host: engine_", "host: engnie_")
    .replaceAll("host: server_", "host: sevrer_")
    .replaceAll("port: 3306", "prot: 3306")
    .replaceAll("tosca.nodes.SoftwareComponent", "tosca.nodes.SoftwareCompnent");
}

/**
 * The median milliseconds of a whole process, of as many runs as fit into a few seconds; nothing
 * if it ends with another status. A shell starts it, which costs less than starting it from Node.
 */
function time(command, status = 0) {
  const script = `TIMEFORMAT=%R; time for ((n = 0; n < $0; n++)); do "$@" &>/dev/null; done`;
  const batch = (runs) => {
    const run = spawnSync("bash", ["-c", script, runs, ...command], { encoding: "utf8" });
    return run.status === status ? (Number(run.stderr) * 1000) / runs : undefined;
  };
  const first = batch(1);
  if (first === undefined || first > 4000) return first;
  const times = many(first > 200 ? 3 : 9, () => batch(Math.ceil(100 / Math.max(first, 1))));
  return times.sort((a, b) => a - b)[times.length >> 1];
}

function peakMegabytes(command) {
  const isMac = process.platform === "darwin";
  const options = { encoding: "utf8", stdio: ["ignore", "ignore", "pipe"] };
  const flags = isMac ? ["-l"] : ["-f", "%M maximum resident"];
  const run = spawnSync("/usr/bin/time", [...flags, ...command], options);
  if (run.error)
    throw new Error("Memory is measured by /usr/bin/time. Install the package `time`.");
  return (Number(run.stderr.match(/(\d+) +maximum resident/)[1]) * (isMac ? 1 : 1024)) / 1e6;
}

const short = (number) => Number(number.toPrecision(3)).toLocaleString("en");
const row = (measure, result, target, isMet) =>
  printRow([measure, result, target, isMet ? "met" : "MISSED"]);

/** By the name of the input. Growth uses them again, so that the two rows cannot disagree. */
const measured = new Map();

function againstPeers(name, path) {
  const folder = process.env.TOSCOPE_PEERS;
  const peers = Object.entries(PEERS).map(([peer, args]) => ({
    peer,
    took: time([folder ? resolve(folder, "bin", peer) : peer, ...args, path]),
  }));
  const [best] = peers.filter((it) => it.took).sort((a, b) => a.took - b.took);
  const own = time([toscope, "validate", path]);
  measured.set(name, own);
  const measure = `\`validate\` against the faster peer, ${name}`;
  if (!best) return printRow([measure, `${short(own)} ms`, "50 times", "no peer could be run"]);
  const result = `${short(best.took / own)} times: ${short(own)} ms, ${best.peer} ${short(best.took)} ms`;
  row(measure, result, "50 times", best.took / own >= 50);
}

/** Networks with a subnet and a machine each, which both sides check against the AWS plugin. */
function blueprint(count) {
  const node = (name, type, config, target) => `  ${name}:
    type: cloudify.nodes.aws.ec2.${type}
    properties:
      client_config: { region_name: { get_input: region } }
      resource_config: { ${config} }
    relationships: [${target ? `{ type: cloudify.relationships.depends_on, target: ${target} }` : ""}]
`;
  const network = (n) =>
    node(`vpc_${n}`, "Vpc", `CidrBlock: 10.${n}.0.0/16`) +
    node(`subnet_${n}`, "Subnet", `CidrBlock: 10.${n}.1.0/24`, `vpc_${n}`) +
    node(`vm_${n}`, "Instances", "ImageId: ami-1, InstanceType: t3.small", `subnet_${n}`);
  return `tosca_definitions_version: cloudify_dsl_1_4
imports: [cloudify/types/types.yaml, "plugin:cloudify-aws-plugin"]
inputs:
  region: { type: string, default: eu-west-1 }
node_templates:
${many(count, network).join("")}`;
}

/** `folder` holds the base types and the plugins. */
function againstCloudify(folder) {
  const path = join(writeFiles(scratchFolder(), { "main.yaml": blueprint(4) }), "main.yaml");
  const peers = process.env.TOSCOPE_PEERS;
  const python = peers ? resolve(peers, "bin", "python") : "python3";
  const peer = time([python, join(import.meta.dirname, "cloudify_parse.py"), path, folder]);
  const own = time([toscope, "validate", path, "--map-import", `plugin:=${folder}/plugins`]);
  if (!own) throw new Error("toscope finds an error in the benchmark's blueprint.");
  const measure = "`validate` against Cloudify's parser, 12 nodes and the AWS plugin";
  if (!peer) return printRow([measure, `${short(own)} ms`, "50 times", "no peer could be run"]);
  const result = `${short(peer / own)} times: ${short(own)} ms, Cloudify ${short(peer)} ms`;
  row(measure, result, "50 times", peer / own >= 50);
}

function againstParser(name, path) {
  const { bare, first, again } = JSON.parse(execFileSync(join(built, "examples/timing"), [path]));
  const times = (took) =>
    `${short(took / bare)} times: ${short(took)} ms, parser ${short(bare)} ms`;
  row(`Analysis after a change, ${name}`, times(again), "3 times", again / bare <= 3);
  row(
    `First analysis, with the built-in types, ${name}`,
    times(first),
    "3 times",
    first / bare <= 3,
  );
}

/**
 * Against a second version with a change in every eighth node and a rename. It counts processor
 * time, since the command loads its two sides at once.
 */
function diffAgainstAnalysis(name, path) {
  const changed = readFileSync(path, "utf8")
    .replaceAll("port: 3306", "port: 3307")
    .replaceAll(/\bserver_1\b/g, "first_server");
  const other = join(writeFiles(scratchFolder(), { "main.yaml": changed }), "main.yaml");
  const one = cpuTime([toscope, "validate", path], 5);
  const both = cpuTime([toscope, "diff", path, other], 5);
  const result = `${short(both / one)} times: ${short(both)} ms, \`validate\` ${short(one)} ms`;
  row(`\`diff\` against one analysis, ${name}`, result, "3 times", both / one <= 3);
}

function growth([what, count, files]) {
  const [small, large] = [count, 10 * count].map((it) => {
    const command = [
      toscope,
      "validate",
      join(writeFiles(scratchFolder(), files(it)), "main.yaml"),
    ];
    const status = what.startsWith("errors") ? 1 : 0;
    const took = measured.get(`${short(it)} ${what}`) ?? time(command, status);
    return { took, peak: peakMegabytes(command) };
  });
  const [took, peak] = [large.took / small.took, large.peak / small.peak];
  row(
    `From ${short(count)} to ${short(10 * count)} ${what}`,
    `${short(took)} times the time (${short(large.took)} ms), ${short(peak)} times the memory (${short(large.peak)} MB)`,
    "12 times",
    took <= 12 && peak <= 12,
  );
}

const inputs = [100, 1000, 10_000].map((count) => [
  `${short(count)} nodes`,
  join(writeFiles(scratchFolder(), { "main.yaml": topology(count) }), "main.yaml"),
]);
const peak = peakMegabytes([toscope, "validate", inputs[2][1]]);
if (process.env.TOSCOPE_SHARED)
  inputs.push(["ETSI package", resolve(process.env.TOSCOPE_SHARED, ETSI)]);

printRow(["Measure", "Result", "Target", "Verdict"], true);
for (const input of inputs) againstPeers(...input);
if (process.env.TOSCOPE_SHARED)
  againstCloudify(resolve(process.env.TOSCOPE_SHARED, "field/cloudify"));
for (const input of inputs) againstParser(...input);
diffAgainstAnalysis(...inputs[2]);
GROWING.forEach(growth);
row("Peak memory, 10,000 nodes", `${short(peak)} MB`, "150 MB", peak < 150);
