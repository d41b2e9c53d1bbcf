// Prints a valid template of N nodes, the same one for the same N: node scripts/make-topology.mjs N
//
// Eight nodes make a service: an application and a database, each on a stack of its own, with a
// cache and a disk. A service calls two of the twelve before it, so the whole is one long band.

import { pathToFileURL } from "node:url";

const HEAD = `tosca_definitions_version: tosca_simple_yaml_1_3

node_types:
  example.Disk:
    derived_from: tosca.nodes.Root
    properties:
      size: { type: scalar-unit.size, constraints: [ greater_or_equal: 1 GB ] }
  example.Service:
    derived_from: tosca.nodes.WebApplication
    properties:
      team: { type: string }
      copies: { type: integer, default: 1, constraints: [ in_range: [ 1, 32 ] ] }
    requirements:
      - store:
          capability: tosca.capabilities.Endpoint.Database
          node: tosca.nodes.Database
          relationship: tosca.relationships.ConnectsTo
      - calls:
          capability: tosca.capabilities.Endpoint
          relationship: tosca.relationships.ConnectsTo
          occurrences: [ 0, UNBOUNDED ]

topology_template:
  inputs:
    cores: { type: integer, default: 4 }

  node_templates:
`;

const MACHINE = [
  "capabilities:",
  "  host:",
  "    properties:",
  "      num_cpus: { get_input: cores }",
  "      mem_size: 8 GB  # the smallest that is offered",
];

function node(name, type, { lines = [], properties = [], requirements = [] }) {
  const section = (key, items) => (items.length > 0 ? [`${key}:`, ...items] : []);
  const body = [
    `type: ${type}`,
    ...lines,
    ...section(
      "properties",
      properties.map((it) => `  ${it}`),
    ),
    ...section(
      "requirements",
      requirements.map((it) => `  - ${it}`),
    ),
  ];
  return `    ${name}:\n${body.map((line) => `      ${line}\n`).join("")}`;
}

/** Each node comes after those that it names, so the list may be cut anywhere. */
function service(n, random) {
  const reach = Math.min(n, 12);
  const first = random(reach);
  const offsets = [first, (first + 1 + random(reach - 1)) % reach].slice(0, Math.min(reach, 2));
  const calls = offsets.map((offset) => `calls: service_${n - 1 - offset}`);
  const on = (host, ...more) => [`host: ${host}_${n}`, ...more];
  return [
    node(`disk_${n}`, "example.Disk", { properties: [`size: ${20 * (1 + random(9))} GB`] }),
    node(`data_vm_${n}`, "tosca.nodes.Compute", {
      lines: MACHINE,
      requirements: [`dependency: disk_${n}`],
    }),
    node(`engine_${n}`, "tosca.nodes.DBMS", {
      properties: ["port: 3306"],
      requirements: on("data_vm"),
    }),
    node(`store_${n}`, "tosca.nodes.Database", {
      properties: [`name: store_${n}`],
      requirements: on("engine"),
    }),
    node(`front_vm_${n}`, "tosca.nodes.Compute", { lines: MACHINE }),
    node(`server_${n}`, "tosca.nodes.WebServer", { requirements: on("front_vm") }),
    node(`cache_${n}`, "tosca.nodes.SoftwareComponent", { requirements: on("front_vm") }),
    node(`service_${n}`, "example.Service", {
      properties: [`context_root: /v1/${n}`, `team: squad-${n % 9}`, `copies: ${1 + random(6)}`],
      requirements: on("server", `store: store_${n}`, ...calls),
    }),
  ];
}

function seededRandom() {
  let seed = 1;
  return (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % Math.max(below, 1);
  };
}

/** A dense graph: services, five to a server, each of which depends on three earlier ones. */
export function mesh(count) {
  const random = seededRandom();
  const nodes = Array.from({ length: count }, (_, n) => {
    const host = `vm_${Math.floor(n / 5)}`;
    const calls = Array.from({ length: Math.min(n, 3) }, () => `dependency: service_${random(n)}`);
    const requirements = [`host: ${host}`, ...calls];
    const service = node(`service_${n}`, "tosca.nodes.SoftwareComponent", { requirements });
    return n % 5 ? [service] : [node(host, "tosca.nodes.Compute", {}), service];
  });
  return HEAD + nodes.flat().join("\n");
}

export function topology(count) {
  const random = seededRandom();
  const services = Array.from({ length: Math.ceil(count / 8) }, (_, n) => service(n, random));
  return HEAD + services.flat().slice(0, count).join("\n");
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const count = Number(process.argv[2]);
  if (Number.isInteger(count) && count > 0) process.stdout.write(topology(count));
  else {
    console.error("usage: node scripts/make-topology.mjs N");
    process.exitCode = 2;
  }
}
