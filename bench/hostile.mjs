// Inputs that try to make toscope hang, overflow its stack or fill the memory.
//
// `expect` is the code of a diagnostic that a case must give. With none, any answer will do.
// Most cases have a node `n0` with a property `p`, for the edits to work on.

const DEEP = 10_000;
const WIDE = 20_000;
const HUGE = "9".repeat(400);
const V1 = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
const V2 = "tosca_definitions_version: tosca_2_0\n";

const many = (count, item) => Array.from({ length: count }, (_, n) => item(n));
const list = (count, item) => many(count, item).join(", ");
const lines = (count, indent, line) =>
  many(count, (n) => `${" ".repeat(indent)}${line(n)}\n`).join("");
/** Links from the far end down to 1, each naming the one below, so that the longest way is met first. */
const chain = (count, indent, link) => lines(count, indent, (n) => link(count - n, count - n - 1));
const wrap = (count, core, layer) => many(count, (n) => n).reduce(layer, core);

const BOX = `node_types:
  Box:
    derived_from: tosca.nodes.Root
    properties:
      p: { type: string, required: false }
      l: { type: list, required: false }
      m: { type: map, required: false }
    capabilities: { host: tosca.capabilities.Container }
    requirements:
      - host:
          capability: tosca.capabilities.Container
          relationship: tosca.relationships.HostedOn
          occurrences: [0, 1]
`;
const BOX_2 = `capability_types: { Link: {} }
relationship_types: { Next: {} }
node_types:
  Box:
    properties:
      p: { type: string, required: false }
      i: { type: integer, required: false }
    capabilities: { link: Link }
    requirements: [next: { capability: Link, relationship: Next }]
`;
const N0 = "    n0: { type: Box, properties: { p: x, l: [x], m: { a: x } } }\n";

const v1 = ({ head = "", types = "", nodes = "", rest = "", n0 = N0 }) =>
  `${V1}${head}${BOX}${types}topology_template:\n  node_templates:\n${nodes}${n0}${rest}`;
const v2 = ({ head = "", types = "", nodes = "", rest = "" }) =>
  `${V2}${head}${BOX_2}${types}service_template:\n  node_templates:\n${nodes}` +
  `    n0: { type: Box, properties: { p: x, i: 2 } }\n${rest}`;
const box = (name, body) => `${name}: { type: Box, ${body} }`;
const valued = (count, value) =>
  chain(count, 4, (n, below) => box(`n${n}`, `properties: { ${value(`n${below}`)} }`));
const hosted = (count, more = "") =>
  chain(count, 4, (n, below) => box(`n${n}`, `${more}requirements: [host: n${below}]`));
const derived = (count, root, body = () => "") =>
  chain(count, 2, (n, below) => `T${n}: { derived_from: ${below ? `T${below}` : root}${body(n)} }`);

/** A file that imports the next, and so on; the last imports `last`, if anything. */
function importing(count, version, spell, last) {
  const file = (n) => {
    const next = n + 1 < count ? `f${n + 1}.yaml` : last;
    const imports = next ? `imports: [${spell(next)}]\n` : "";
    return [
      `f${n}.yaml`,
      `${version}${imports}node_types: { F${n}: { derived_from: F${n}a }, F${n}a: {} }\n`,
    ];
  };
  const head = `imports: [${spell("f0.yaml")}]\n`;
  const main = (version === V1 ? v1 : v2)({ head });
  return { "main.yaml": main, ...Object.fromEntries(many(count, file)) };
}

const LIMITS = {
  "file of 21 MB": () => v1({ rest: `# ${"x".repeat(21e6)}\n` }),
  "19 MB of list items": () => v1({ head: `dsl_definitions: { a: [${"1,".repeat(9.5e6)}] }\n` }),
  "flow nesting": () => `${V1}metadata: ${"[".repeat(100_000)}`,
  "block nesting": () => `${V1}metadata:\n${"- ".repeat(100_000)}x\n`,
  "nesting through aliases": () =>
    `${V1}dsl_definitions:\n  a0: &a0 x\n${lines(500, 2, (n) => `a${n + 1}: &a${n + 1} [*a${n}]`)}`,
  "aliases that multiply": () =>
    `${V1}dsl_definitions:\n  a0: &a0 x\n${lines(30, 2, (n) => `a${n + 1}: &a${n + 1} [${list(9, () => `*a${n}`)}]`)}`,
  "merges that multiply": () =>
    `${V1}dsl_definitions:\n  a0: &a0 { x: 1 }\n${lines(60, 2, (n) => `a${n + 1}: &a${n + 1} { <<: [*a${n}, *a${n}] }`)}`,
  "import chain past the limit": () => importing(DEEP, V1, (file) => file),
  "flood of unknown types": () => v1({ nodes: lines(WIDE, 4, (n) => `u${n}: { type: Bxo${n} }`) }),
  "flood of unknown targets": () =>
    v1({ nodes: lines(WIDE, 4, (n) => box(`node_${n}`, `requirements: [host: nodd_${n}]`)) }),
  "flood of unknown nodes in calls": () =>
    v1({ nodes: valued(WIDE, (below) => `p: { get_property: [x${below}, p] }`) }),
  "flood of unknown inputs": () =>
    v1({
      nodes: valued(WIDE, (below) => `p: { get_input: x${below} }`),
      rest: `  inputs:\n${lines(WIDE, 4, (n) => `in${n}: { type: string }`)}`,
    }),
  "flood of unknown parents": () =>
    v1({ types: lines(WIDE, 2, (n) => `type_${n}: { derived_from: tpye_${n} }`) }),
  "flood of unknown keynames": () => V1 + lines(100_000, 0, (n) => `key${n}: 1`),
  "flood of unknown properties": () =>
    v1({ nodes: `    ${box("a", `properties: { ${list(50_000, (n) => `q${n}: 1`)} }`)}\n` }),
  "flood of duplicate keys": () => `${V1}metadata:\n${lines(200_000, 2, () => "a: b")}`,
  "flood of missing imports": () =>
    v1({ head: `imports:\n${lines(WIDE, 2, (n) => `- m${n}.yaml`)}` }),
  "flood of missing profiles": () =>
    v2({ head: `imports:\n${lines(WIDE, 2, (n) => `- profile: m${n}`)}` }),
  "flood of missing properties": () =>
    v1({
      types: `  Needy:\n    properties:\n${lines(3000, 6, (n) => `q${n}: { type: string }`)}`,
      nodes: lines(3000, 4, (n) => `u${n}: { type: Needy }`),
    }),
  "flood on one line": () =>
    `{ tosca_definitions_version: tosca_simple_yaml_1_3, topology_template: { node_templates: { ${list(50_000, (n) => `n${n}: x`)} } } }`,
};

const CYCLES = {
  "cycle of types": ["derivation-cycle", () => v1({ types: derived(DEEP, `T${DEEP}`) })],
  "cycle of hosts": [
    "hosting-cycle",
    () => v1({ nodes: hosted(DEEP), n0: `    ${box("n0", `requirements: [host: n${DEEP}]`)}\n` }),
  ],
  "cycle of dependencies": [
    "dependency-cycle",
    () =>
      v1({
        n0: lines(DEEP, 4, (n) => box(`n${n}`, `requirements: [dependency: n${(n + 1) % DEEP}]`)),
      }),
  ],
  "cycle of copies": [
    "invalid-copy",
    () => v1({ n0: lines(DEEP, 4, (n) => `n${n}: { copy: n${(n + 1) % DEEP} }`) }),
  ],
  "cycle of values": [
    "value-cycle",
    () =>
      v1({
        n0: lines(DEEP, 4, (n) =>
          box(`n${n}`, `properties: { p: { get_property: [n${(n + 1) % DEEP}, p] } }`),
        ),
      }),
  ],
  "cycle of inputs": [
    "value-cycle",
    () =>
      v1({
        rest: `  inputs:\n${lines(DEEP, 4, (n) => `i${n}: { type: string, default: { get_input: i${(n + 1) % DEEP} } }`)}`,
      }),
  ],
  "alias inside its anchor": ["yaml-syntax", () => `${V1}metadata: &a { b: *a }\n`],
  "cycle of imports": [undefined, () => importing(1000, V1, (file) => file, "main.yaml")],
  "cycle of namespaces": [
    undefined,
    () => importing(1000, V2, (file) => `{ url: ${file}, namespace: a }`, "main.yaml"),
  ],
  "cycle of steps": [
    undefined,
    () =>
      v1({
        rest: `  workflows:\n    w:\n      steps:\n${lines(DEEP, 8, (n) => `s${n}: { target: n0, activities: [set_state: started], on_success: [s${(n + 1) % DEEP}] }`)}`,
      }),
  ],
  "cycle of workflows": [
    undefined,
    () =>
      v1({
        rest: `  workflows:\n${lines(DEEP, 4, (n) => `w${n}: { steps: { s: { target: n0, activities: [inline: w${(n + 1) % DEEP}] } } }`)}`,
      }),
  ],
  "data type whose defaults hold itself": [
    undefined,
    () =>
      v1({
        head: "data_types:\n  Tree: { properties: { a: { type: Tree, default: {} }, b: { type: Tree, default: {} } } }\n",
        types: "  Wood: { properties: { tree: { type: Tree, default: {} } } }\n",
        nodes: lines(1000, 4, (n) => `w${n}: { type: Wood }`),
      }),
  ],
  "validation that checks itself": [
    undefined,
    () =>
      v2({
        head: `data_types:\n  Lists: { derived_from: list, entry_schema: Lists, validation: { $equal: [${wrap(55, "$value", (inner) => `{ $union: [${inner}] }`)}, []] } }\n`,
        rest: `  inputs: { lists: { type: Lists, default: ${wrap(100, "", (inner) => `[${inner}]`)} } }\n`,
      }),
  ],
};

const ANSWERED = {
  "chain of node types": () =>
    v1({ types: derived(DEEP, "Box"), nodes: `    a: { type: T${DEEP} }\n` }),
  "chain of types that add members": () =>
    v1({
      types: derived(
        DEEP,
        "Box",
        (n) => `, properties: { q${n}: { type: string, required: false } }`,
      ),
      nodes: `    a: { type: T${DEEP} }\n`,
    }),
  "chain of types, each in use": () =>
    v1({
      types: derived(
        DEEP,
        "Box",
        (n) => `, properties: { q${n}: { type: string, required: false } }`,
      ),
      nodes: lines(DEEP, 4, (n) => `u${n}: { type: T${n + 1}, requirements: [host: n0] }`),
    }),
  "chain of types that add constraints": () =>
    v1({
      types: derived(
        DEEP,
        "Box",
        (n) => `, properties: { p: { constraints: [max_length: ${2 * DEEP - n}] } }`,
      ),
      nodes: `    a: { type: T${DEEP}, properties: { p: x } }\n`,
    }),
  "chain of data types": () =>
    v1({
      head: `data_types:\n${derived(DEEP, "integer", (n) => `, constraints: [greater_than: ${n}]`)}`,
      rest: `  inputs: { i: { type: T${DEEP}, default: ${DEEP + 1} } }\n`,
    }),
  "chain of data types that hold each other": () =>
    v1({
      head: `data_types:\n  D0: { properties: { a: { type: string, default: x } } }\n${chain(DEEP, 2, (n, below) => `D${n}: { properties: { a: { type: D${below}, default: {} } } }`)}`,
      rest: `  inputs: { i: { type: D${DEEP}, default: {} } }\n`,
    }),
  "chain of types in 2.0": () =>
    v2({
      types: derived(
        DEEP,
        "Box",
        (n) =>
          `, capabilities: { c${n}: Link }, requirements: [r${n}: { capability: link, node: T${n}, relationship: Next }]`,
      ),
      nodes: `    a: { type: T${DEEP} }\n`,
    }),
  "chain of hosts": () => v1({ nodes: hosted(DEEP) }),
  "chain of hosts that ask their host": () =>
    v1({ nodes: hosted(DEEP, "properties: { p: { get_property: [HOST, p] } }, ") }),
  "chain of hosts that ask in vain": () =>
    v1({ nodes: hosted(DEEP, "properties: { p: { get_property: [HOST, none] } }, ") }),
  "chain of dependencies": () =>
    v1({
      nodes: chain(DEEP, 4, (n, below) => box(`n${n}`, `requirements: [dependency: n${below}]`)),
    }),
  "chain of copies": () =>
    v1({ nodes: chain(DEEP, 4, (n, below) => `n${n}: { copy: n${below} }`) }),
  "chain of copies that grow": () =>
    v1({
      nodes: chain(
        DEEP,
        4,
        (n, below) =>
          `n${n}: { copy: n${below}, properties: { m: { k${n}: x } }, artifacts: { a${n}: a.sh } }`,
      ),
    }),
  "chain of values": () =>
    v1({ nodes: valued(DEEP, (below) => `p: { get_property: [${below}, p] }`) }),
  "chain of values in 2.0": () =>
    v2({ nodes: valued(DEEP, (below) => `i: { $sum: [{ $get_property: [${below}, i] }, 1] }`) }),
  "chain of nested values": () =>
    v1({
      nodes: valued(
        1000,
        (below) => `l: ${wrap(100, `{ get_property: [${below}, l] }`, (inner) => `[${inner}]`)}`,
      ),
    }),
  "chain of imports": () => importing(4900, V1, (file) => file),
  "chain of imports with prefixes": () =>
    importing(4900, V1, (file) => `{ file: ${file}, namespace_prefix: a }`),
  "chain of imports in 2.0": () => importing(4900, V2, (file) => file),
  "calls nested to the limit": () =>
    v1({
      nodes: `    ${box("a", `properties: { p: ${wrap(60, "x", (inner) => `{ concat: [${inner}] }`)} }`)}\n`,
    }),
  "schemas nested to the limit": () =>
    v1({
      rest: `  inputs:\n    i: { default: ${wrap(120, "", (inner) => `[${inner}]`)}, ${wrap(120, "type: list", (inner) => `type: list, entry_schema: { ${inner} }`)} }\n`,
    }),
  "text that doubles": () =>
    v1({
      nodes: valued(
        1000,
        (below) => `p: { concat: [${list(2, () => `{ get_property: [${below}, p] }`)}] }`,
      ),
    }),
  "list that doubles": () =>
    v1({
      nodes: valued(1000, (below) => `l: [${list(2, () => `{ get_property: [${below}, l] }`)}]`),
    }),
  "number that squares": () =>
    v2({
      nodes: valued(
        1000,
        (below) => `i: { $product: [${list(2, () => `{ $get_property: [${below}, i] }`)}] }`,
      ),
    }),
  "large result used by many": () =>
    v1({
      nodes:
        valued(15, (below) => `l: [${list(2, () => `{ get_property: [${below}, l] }`)}]`) +
        lines(DEEP, 4, (n) =>
          box(`u${n}`, `properties: { l: { get_property: [n${8 + (n % 8)}, l] } }`),
        ),
    }),
  "long text used by many": () =>
    v1({
      head: `dsl_definitions: { a: &a ${"x".repeat(900_000)} }\n`,
      nodes: lines(DEEP, 4, (n) => box(`u${n}`, "properties: { p: *a }")),
    }),
  "long name used by many": () =>
    v1({
      head: `dsl_definitions: { a: &a ${"x".repeat(900_000)} }\n`,
      nodes: lines(DEEP, 4, (n) => `u${n}: { type: *a, requirements: [*a : *a] }`),
    }),
  "large node copied by many": () =>
    v1({
      nodes:
        `    ${box("big", `requirements: [${list(5000, () => "dependency: n0")}]`)}\n` +
        lines(5000, 4, (n) => `u${n}: { copy: big }`),
    }),
  "large value copied by many": () =>
    v1({
      nodes:
        `    ${box("big", `properties: { l: [${list(50_000, () => "x")}] }`)}\n` +
        lines(DEEP, 4, (n) => `u${n}: { copy: big }`),
    }),
  "many defaults for many nodes": () =>
    v1({
      types: `  Rich:\n    properties:\n${lines(5000, 6, (n) => `q${n}: { type: string, default: x }`)}`,
      nodes: lines(5000, 4, (n) => `u${n}: { type: Rich }`),
    }),
  "many properties, all given": () =>
    v1({
      types: `  Rich:\n    properties:\n${lines(WIDE, 6, (n) => `q${n}: { type: string }`)}`,
      nodes: `    a: { type: Rich, properties: { ${list(WIDE, (n) => `q${n}: x`)} } }\n`,
    }),
  "many inputs and outputs": () =>
    v1({
      rest:
        `  inputs:\n${lines(WIDE, 4, (n) => `i${n}: { type: string, default: x }`)}` +
        `  outputs:\n${lines(WIDE, 4, (n) => `o${n}: { value: { get_input: i${n} } }`)}`,
    }),
  "many groups and policies": () =>
    v1({
      rest:
        `  groups:\n${lines(DEEP, 4, (n) => `g${n}: { type: tosca.groups.Root, members: [n0] }`)}` +
        `  policies:\n${lines(DEEP, 4, (n) => `- y${n}: { type: tosca.policies.Root, targets: [g${n}] }`)}`,
    }),
  "many policies on a group of all nodes": () =>
    v1({
      nodes: lines(DEEP, 4, (n) => `u${n}: { type: Box }`),
      rest:
        `  groups:\n    all: { type: tosca.groups.Root, members: [${list(DEEP, (n) => `u${n}`)}] }\n` +
        `  policies:\n${lines(DEEP, 4, (n) => `- y${n}: { type: tosca.policies.Root, targets: [all] }`)}`,
    }),
  "mesh of services": () =>
    v1({
      nodes: lines(DEEP, 4, (n) => {
        const calls = list(3, (it) => `dependency: n${(n * 7919 + it * 104_729) % (n + 1)}`);
        return box(`n${n + 1}`, `requirements: [${calls}]`);
      }),
    }),
  "many nodes on one host": () =>
    v1({ nodes: lines(DEEP, 4, (n) => box(`u${n}`, "requirements: [host: n0]")) }),
  "many requirements of one node": () =>
    v1({ nodes: `    ${box("a", `requirements: [${list(WIDE, () => "dependency: n0")}]`)}\n` }),
  "many open requirements": () =>
    v1({
      nodes: lines(DEEP, 4, (n) =>
        box(
          `u${n}`,
          `requirements: [host: { node_filter: { properties: [p: { equal: v${n} }] } }]`,
        ),
      ),
    }),
  "each node needs every other": () =>
    v1({
      n0: lines(250, 4, (n) =>
        box(`n${n}`, `requirements: [${list(n, (it) => `dependency: n${it}`)}]`),
      ),
    }),
  "each node asks for all nodes": () =>
    v1({ nodes: valued(DEEP, () => "l: { get_nodes_of_type: Box }") }),
  "many valid values": () =>
    v1({
      rest: `  inputs:\n    i: { type: list, default: [${list(WIDE, (n) => `v${n}`)}], entry_schema: { type: string, constraints: [valid_values: [${list(WIDE, (n) => `v${n}`)}]] } }\n`,
    }),
  "costly patterns": () =>
    v1({
      rest: `  inputs:\n${lines(2000, 4, (n) => `i${n}: { type: string, default: ${"a".repeat(2000)}!, constraints: [pattern: "(a*){${100 + n}}(a|aa)+b"] }`)}`,
    }),
  "huge counts": () =>
    v2({
      nodes: `    ${box("a", `count: 99999999999, requirements: [next: { node: a, count: 18446744073709551615 }, next: { node: [a, ${HUGE}], count: ${HUGE} }]`)}\n`,
      rest: `  outputs: { all: { value: { $get_property: [a, ALL${", RELATIONSHIP, next, ALL, TARGET".repeat(25)}, i] } } }\n`,
    }),
  "huge numbers": () =>
    v1({
      types: `  Far: { version: ${HUGE}.${HUGE}, requirements: [r: { capability: Node, occurrences: [${HUGE}, -${HUGE}] }] }\n`,
      rest: `  inputs:\n${[
        `integer, default: ${HUGE}`,
        `integer, default: 0x${HUGE}`,
        `float, default: 1e${HUGE}`,
        `range, default: [-${HUGE}, ${HUGE}]`,
        `scalar-unit.size, default: ${HUGE} TiB`,
        `timestamp, default: ${HUGE}-99-99`,
        `string, default: { token: [a, b, ${HUGE}] }, constraints: [max_length: ${HUGE}]`,
      ]
        .map((it, n) => `    i${n}: { type: ${it} }\n`)
        .join("")}`,
    }),
  "arithmetic that overflows": () =>
    v2({
      rest: `  outputs:\n${["sum", "difference", "product", "quotient", "remainder"]
        .flatMap((it) =>
          ["0", "-1", "1e308", "18446744073709551615"].map(
            (by) => `{ $${it}: [-9223372036854775808, ${by}] }`,
          ),
        )
        .map((it, n) => `    o${n}: { value: { $round: [${it}] } }\n`)
        .join("")}`,
    }),
  "many nodes that are all alike": () => v1({ nodes: valued(WIDE, () => "p: same") }),
  "a default that reaches many nodes": () =>
    v1({
      types: `  Many:\n    derived_from: Box\n    properties:\n${lines(200, 6, (n) => `d${n}: { type: string, default: n${n} }`)}`,
      nodes: lines(2000, 4, (n) => `n${n}: { type: Many }`),
    }),
  "much to upgrade on one line": () =>
    v1({
      rest: `  inputs: { ${list(WIDE, (n) => `i${n}: { type: scalar-unit.size, constraints: [in_range: [1 MB, ${n + 1} GB]] }`)} }\n`,
    }),
  "many aliases of what must be upgraded": () =>
    v1({
      head: "dsl_definitions: { c: &c [greater_than: 0], f: &f { get_input: i0 } }\n",
      nodes: valued(DEEP, () => "p: *f"),
      rest: `  inputs:\n${lines(DEEP, 4, (n) => `i${n}: { type: integer, constraints: *c }`)}`,
    }),
  "much that cannot be upgraded": () =>
    v1({ nodes: valued(DEEP, () => "p: { get_operation_output: [SELF, Standard, create, x] }") }),
  "one word of 19 MB": () => "x".repeat(19e6),
  "19 MB of line ends": () => v1({ rest: "\n".repeat(19e6) }),
  "nearly too many list items": () =>
    v1({ head: `dsl_definitions: { a: [${"1,".repeat(3.9e6)}] }\n` }),
  "19 MB with a quote left open": () => `${V1}description: "${"a: b\n".repeat(3.8e6)}`,
  "a syntax error on every line": () => V1 + lines(200_000, 0, (n) => `a${n}: b: [`),
  "many unknown anchors": () =>
    `${V1}metadata:\n${lines(100_000, 2, (n) => `k${n}: [&b${n} x, *a${n}]`)}`,
  "many lists on one line": () => `${V1}metadata: { a: [${list(200_000, () => "[x]")}] }\n`,
};

function hostile(name, expect, make) {
  return {
    name,
    entry: "main.yaml",
    expect,
    /** Made anew at each use, since together they are large. */
    get files() {
      const made = make();
      return typeof made === "string" ? { "main.yaml": made } : made;
    },
  };
}

const cases = [
  ...Object.entries(LIMITS).map(([name, make]) => hostile(name, "limit-exceeded", make)),
  ...Object.entries(CYCLES).map(([name, [expect, make]]) => hostile(name, expect, make)),
  ...Object.entries(ANSWERED).map(([name, make]) => hostile(name, undefined, make)),
];

/** Those whose name holds one of `parts`; with no parts, all. */
export const chosenCases = (parts) =>
  cases.filter(({ name }) => parts.length === 0 || parts.some((part) => name.includes(part)));

/** For a diff: each numbered name is another, so that all may be renames and little is the same. */
export const earlierVersion = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, text]) => [
      path,
      typeof text === "string" ? text.replaceAll(/\b[a-zA-Z]+\d+\b(?!\.)/g, "$&x") : text,
    ]),
  );
