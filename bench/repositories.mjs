// Generates repositories of so many templates on a library of as many files, in the usual shapes.

const DIALECTS = {
  1.3: { version: "tosca_simple_yaml_1_3", topology: "topology_template" },
  "2.0": { version: "tosca_2_0", topology: "service_template" },
};

const range = (count) => [...Array(count).keys()];

function base({ version }) {
  return `tosca_definitions_version: ${version}
capability_types:
  lib.Service: {}
relationship_types:
  lib.Uses: {}
node_types:
  lib.Base:
    capabilities:
      service: lib.Service
    requirements:
      - peer: { capability: lib.Service, relationship: lib.Uses, ${version === "tosca_2_0" ? "count_range" : "occurrences"}: [0, 1] }
`;
}

function libraryFile({ version }, index, imports) {
  const nodeType = (name) => `  lib.${name}${index}:
    derived_from: lib.Base
    properties:
      name: { type: string }
      port: { type: integer, default: 80 }
      settings: { type: lib.Settings${index}, required: false }
`;
  return `tosca_definitions_version: ${version}
${imports ? "imports: [base.yaml]\n" : ""}data_types:
  lib.Settings${index}:
    properties:
      tags: { type: list, entry_schema: { type: string } }
node_types:
${["Server", "Store", "Queue"].map(nodeType).join("")}`;
}

function template({ version, topology }, index, used, { imports, prefix = "", hasTypes }) {
  const node = (file, at) => `    node${at}:
      type: ${hasTypes && at === 0 ? `app.Service${index}` : `${prefix}lib.Server${file}`}
      properties:
        name: { ${version === "tosca_2_0" ? "$" : ""}get_input: name }
${at === 0 ? "" : `      requirements:\n        - peer: node${at - 1}\n`}`;
  const types = `node_types:
  app.Service${index}:
    derived_from: ${prefix}lib.Server${used[0]}
    properties:
      replicas: { type: integer, default: 2 }
`;
  return `tosca_definitions_version: ${version}
${imports ? `imports: [${imports(used).join(", ")}]\n` : ""}${hasTypes ? types : ""}${topology}:
  inputs:
    name: { type: string, default: app${index} }
  node_templates:
${used.map(node).join("")}`;
}

function repository(dialect, count, shape) {
  const files = { "lib/base.yaml": base(dialect) };
  const names = range(count).map((index) => `types${index}.yaml`);
  for (const index of range(count)) {
    const used = range(4).map((step) => (index + 7 * step) % count);
    files[`lib/${names[index]}`] = libraryFile(dialect, index, shape.imports !== undefined);
    files[`apps/app${index}/service.yaml`] = template(dialect, index, used, shape);
  }
  files["lib/index.yaml"] =
    `tosca_definitions_version: ${dialect.version}\nimports: [${names.join(", ")}]\n`;
  return files;
}

const index = () => ["../../lib/index.yaml"];
const few = (used) => used.map((file) => `../../lib/types${file}.yaml`);
const prefixed = () => ["{ url: ../../lib/index.yaml, namespace: l }"];

/** Each has a name, a function from a count to files, and the arguments of `validate` for a count. */
export const REPOSITORIES = [
  ["An index of the whole library", "1.3", { imports: index }, () => ["."]],
  ["An index of the whole library", "2.0", { imports: index }, () => ["."]],
  ["An index, and a type of its own", "1.3", { imports: index, hasTypes: true }, () => ["."]],
  [
    "An index under a prefix, and a type of its own",
    "2.0",
    { imports: prefixed, prefix: "l:", hasTypes: true },
    () => ["."],
  ],
  ["Four files", "1.3", { imports: few }, () => ["."]],
  ["Four files", "2.0", { imports: few }, () => ["."]],
  ["Nothing, with `--import-path`", "1.3", {}, () => ["--import-path", "lib", "apps"]],
  ["An index outside the checked folder", "1.3", { imports: index }, () => ["apps"]],
  ["An index; each template is named", "1.3", { imports: index }, each],
  [
    "Nothing, with `--import-path`; each template is named",
    "1.3",
    {},
    (count) => ["--import-path", "lib", ...each(count)],
  ],
].map(([name, version, shape, args]) => ({
  name: `${name}, ${version}`,
  files: (count) => repository(DIALECTS[version], count, shape),
  args,
}));

function each(count) {
  return range(count).map((index) => `apps/app${index}/service.yaml`);
}
