// Templates that several tests use.

const HEAD = `tosca_definitions_version: tosca_simple_yaml_1_3
`;

export const topology = (nodes) => `${HEAD}topology_template:
  node_templates:
${nodes}`;

export const SOUND = `${HEAD}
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

export const MISSPELT = SOUND.replace("root_password", "root_pasword");

export const machines = (count) =>
  topology(Array.from({ length: count }, (_, n) => `    vm${n}: { type: Compute }\n`).join(""));
