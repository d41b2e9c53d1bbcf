// Templates that several tests use.

const HEAD = `tosca_definitions_version: tosca_simple_yaml_1_3
`;

export const topology = (nodes) => `${HEAD}topology_template:
  node_templates:
${nodes}`;

/** Its one error is found by a pattern with a look-ahead. */
export const PATTERNED = `tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  Account:
    derived_from: tosca.nodes.Root
    properties:
      user: { type: string, constraints: [pattern: '(?!root)\\p{L}+'] }
      shell:
        type: string
        required: false
        constraints: [valid_values: [bash, csh, zsh], pattern: "(?!c).*"]
topology_template:
  node_templates:
    account: { type: Account, properties: { user: root } }
`;

/** Its one error is found by a JSON Schema. */
export const WITH_SCHEMA = `tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  inputs:
    event: { type: json, default: "{}", constraints: [schema: '{ "required": ["code"] }'] }
  node_templates:
    vm: { type: Compute }
`;

export const VALID = `${HEAD}
# Ours alone.
topology_template:
  node_templates:
    vm:
      type: tosca.nodes.Compute
    dbms:
      type: tosca.nodes.DBMS
      properties:
        root_password: 'hunter2'
        port: 5432   # see the firewall
      requirements:
        - host: vm
    monitor:
      type: tosca.nodes.Root
      requirements:
        - dependency: dbms
`;

export const MISSPELT = VALID.replace("root_password", "root_pasword");

export const machines = (count) =>
  topology(Array.from({ length: count }, (_, n) => `    vm${n}: { type: Compute }\n`).join(""));

export const SIZED = `${HEAD}topology_template:
  inputs:
    cpus:
      type: integer
      default: 2  # enough for a test
      constraints:
        - in_range: [1, 8]
    zone: { type: string, default: north }
    port: { type: integer }
  node_templates:
    vm:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: { get_input: cpus }
        endpoint:
          properties:
            port: { get_input: port }
  outputs:
    label:
      value: { concat: [{ get_input: zone }, "-", { get_input: cpus }] }
    address:
      value: { get_attribute: [vm, public_address] }
`;

export const VERSION_2 = `tosca_definitions_version: tosca_2_0
capability_types:
  Port: { description: Takes calls. }
relationship_types:
  Calls: { description: Makes calls. }
node_types:
  Service:
    properties:
      port:
        type: integer
        validation: { $greater_or_equal: [$value, 1024] }
    capabilities:
      api: Port
    requirements:
      - uses: { capability: Port, relationship: Calls }
service_template:
  node_templates:
    web:
      type: Service
      count: 3
      properties:
        port: 8080
      requirements:
        - uses: cache
    cache:
      type: Service
      properties:
        port: 6379
`;

/** It imports a file of ETSI SOL001, and uses a value that came with release 2.7.1. */
export const DESCRIPTOR = `tosca_definitions_version: tosca_simple_yaml_1_2

imports:
  - etsi_nfv_sol001_vnfd_types.yaml

topology_template:
  node_templates:
    router:
      type: tosca.nodes.nfv.Vdu.Compute
      properties:
        name: router
        description: Forwards packets
        boot_order: true
        vdu_profile: { min_number_of_instances: 1, max_number_of_instances: 2 }
      capabilities:
        virtual_compute:
          properties:
            virtual_cpu: { num_virtual_cpu: 2 }
            virtual_memory: { virtual_mem_size: 4 GB }
`;
