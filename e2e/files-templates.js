// The files of a small project: a service, and the types that it imports.

export const VERSION = "tosca_definitions_version: tosca_simple_yaml_1_3\n";

export const TYPES = `${VERSION}node_types:
  Cache:
    derived_from: tosca.nodes.Root
    properties:
      slots: { type: integer }
`;

export function service(imported = "lib/types.yaml") {
  return `${VERSION}imports:
  - ${imported}
topology_template:
  node_templates:
    cache:
      type: Cache
      properties:
        slots: 4
`;
}
