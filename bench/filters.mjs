// Topologies in which each of many requirements has a filter of its own.

const many = (count, item) => Array.from({ length: count }, (_, n) => item(n)).join("");

const types = (size) => `capability_types:
  Port: { properties: { size: { type: ${size} } } }
relationship_types:
  Uses: {}
node_types:
  Server:
    properties: { name: { type: string }, row: { type: integer }, rack: { type: integer } }
    capabilities: { port: Port }
  Client:
    properties: { name: { type: string } }
    requirements: [server: { capability: Port, relationship: Uses }]
`;
const V1 = `tosca_definitions_version: tosca_simple_yaml_1_3
${types("scalar-unit.size")}topology_template:`;
const V2 = `tosca_definitions_version: tosca_2_0
data_types:
  Size: { derived_from: scalar, data_type: integer, units: { B: 1, kB: 1000 } }
${types("Size")}service_template:`;

/** As many servers as clients. They stand in a square, so a row or a rack alone fits many. */
const farm = (head, filter) => (count) => {
  const side = Math.ceil(Math.sqrt(count));
  const pair = (n) => {
    const [row, rack] = [Math.floor(n / side), n % side];
    return `    s${n}:
      type: Server
      properties: { name: a${n}, row: ${row}, rack: ${rack} }
      capabilities: { port: { properties: { size: ${n} kB } } }
    c${n}:
      type: Client
      properties: { name: a${n} }
      requirements: [server: { node_filter: { ${filter({ n, row, rack })} } }]
`;
  };
  return `${head}\n  node_templates:\n${many(count, pair)}`;
};

const target = (name) => `$get_property: [SELF, TARGET, ${name}]`;
const size = "$get_property: [SELF, CAPABILITY, size]";

/** What the filters ask, whether a node fits each, and the template with so many of them. */
export const FILTERS = [
  [
    "a name, 1.3",
    true,
    farm(V1, () => "properties: [name: { equal: { get_property: [SELF, name] } }]"),
  ],
  [
    "two properties, 1.3",
    true,
    farm(V1, ({ row, rack }) => `properties: [row: ${row}, rack: { valid_values: [${rack}] }]`),
  ],
  [
    "two bounds with units, 1.3",
    true,
    farm(
      V1,
      ({ n }) =>
        `capabilities: [port: { properties: [size: [greater_or_equal: ${n} kB, less_than: ${1000 * n + 1} B]] }]`,
    ),
  ],
  ["a name, 2.0", true, farm(V2, ({ n }) => `$equal: [${target("name")}, a${n}]`)],
  [
    "two bounds with units, 2.0",
    true,
    farm(
      V2,
      ({ n }) => `$and: [$less_or_equal: [${n} kB, ${size}], $less_than: [${size}, ${n + 1} kB]]`,
    ),
  ],
  [
    "a name that no node has, 2.0",
    false,
    farm(V2, ({ n }) => `$equal: [${target("name")}, b${n}]`),
  ],
];
