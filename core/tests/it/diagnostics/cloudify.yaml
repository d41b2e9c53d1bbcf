# case: what Cloudify accepts
tosca_definitions_version: cloudify_dsl_1_5
plugins:
  cloud: { executor: central_deployment_agent, install: no }
data_types:
  Disk:
    properties:
      size: { type: integer }
      kind: { default: ssd }
node_types:
  Box:
    properties:
      use_external_resource: { type: boolean, default: off }
      image: { type: string }
      disk: { type: Disk, default: { size: 1_000 } }
    interfaces:
      life:
        create: { implementation: cloud.boxes.create, inputs: { zone: {} } }
inputs:
  name: { type: textarea, default: web-1, display: { rows: 2 }, constraints: [{ pattern: "[a-z]+" }] }
node_templates:
  a:
    type: Box
    properties: { image: [any, value], disk: { kind: hdd } }
    interfaces: { life: { create: scripts/create.sh } }
  b:
    type: Box
    properties: { use_external_resource: true }
    interfaces: { life: { create: { inputs: { zone: { get_attribute: [a, anything] } } } } }
outputs:
  size: { value: { concat: [{ get_property: [a, disk, size] }, [1], { get_secret: key, type: string }] } }
# case: a keyname, a type and a function count from their own version on
tosca_definitions_version: cloudify_dsl_1_2
inputs:
  a: { type: list, item_type: string }
  b: { type: node_id }
  c: { type: map }
outputs:
  d: { value: { merge: [{}, {}] } }
policies: {}
# case: relationships
tosca_definitions_version: cloudify_dsl_1_3
node_types: { Box: {} }
relationships:
  cloudify.relationships.contained_in: {}
  inside: { derived_from: cloudify.relationships.contained_in }
  uses: { properties: { port: { type: integer } } }
node_templates:
  first: { type: Box }
  second:
    type: Box
    relationships:
      - { type: inside, target: first }
      - { type: inside, target: third }
  third:
    type: Box
    relationships:
      - { type: insde, target: first }
      - { type: uses, target: frist, properties: { port: 1 } }
      - { type: uses, targte: first, properties: { port: "80" } }
      - { type: uses, target: first }
      - { type: uses }
  fourth:
    type: Box
    requirements: []
    relationships: [{ type: uses, target: fourth, properties: { port: 1 } }]
# case: a data type has to be whole, whether or not it is given
tosca_definitions_version: cloudify_dsl_1_4
data_types:
  Config:
    properties:
      name: { type: string }
      again: { type: Config, required: false }
node_types:
  Box:
    properties:
      config: { type: Config, required: false }
      tags: { type: dict, required: false }
      use_external_resource: { default: false }
node_templates:
  a: { type: Box }
  b: { type: Box, properties: { confg: { name: b } } }
  c: { type: Box, properties: { use_external_resource: { get_secret: x }, tags: ~, config: { get_secret: y } } }
# case: calls
tosca_definitions_version: cloudify_dsl_1_5
inputs:
  port: { default: eighty }
node_types:
  Box:
    properties:
      port: { type: integer, default: 1 }
      note: { required: false }
      more: { default: { a: 1 } }
node_templates:
  box:
    type: Box
    properties:
      port: { get_input: port }
outputs:
  a: { value: { get_input: prot } }
  b: { value: { get_property: [box, prot] } }
  c: { value: { get_property: [box, note] } }
  d: { value: { get_property: [box, more, b] } }
  e: { value: { get_attribute: [SELF, ip] } }
  f: { value: { get_attributes_list: [bxo, ip] } }
  g: { value: { get_sys: [deployment, ownr] } }
  h: { value: { get_secert: key } }
  i: { value: { string_split: [a.b, ., 2] } }
  j: { value: { concat: text } }
  k: { description: Nothing }
# case: inputs
tosca_definitions_version: cloudify_dsl_1_4
inputs:
  a: { type: list, item_type: integer, default: [1, 9], constraints: [{ less_than: 5 }] }
  b: { default: 1x, constraints: [{ pattern: "[a-z]" }] }
  c: { constraints: [{ valid_valuse: [] }, { equal: text }, { name_pattern: { contains: a } }] }
  d: { hidden: true }
  e: 5
# case: operations and plugins
tosca_definitions_version: cloudify_dsl_1_3
plugins:
  cloud: { executor: central_deployment_agent }
  shell: { executor: host_agent, install: false }
node_types:
  cloudify.nodes.Compute: {}
  Box:
    interfaces:
      life:
        create: { implementation: cloud.boxes.create, inputs: { zone: {} } }
node_templates:
  a: { type: Box }
  b:
    type: Box
    interfaces:
      life:
        create: { inputs: { zoen: 1 } }
        start: cluod.boxes.start
        stop: { implementation: shell.tasks.stop, max_retries: -2 }
  c: { type: cloudify.nodes.Compute, interfaces: { life: { stop: shell.tasks.stop } } }
workflows:
  heal: healer.flows.heal
# case: groups and policies
tosca_definitions_version: cloudify_dsl_1_3
node_types: { Box: {} }
relationships: { cloudify.relationships.contained_in: {} }
policy_types:
  watch: { source: watch.clj, properties: { limit: {} } }
policy_triggers:
  alarm: { source: alarm.clj, parameters: { to: {} } }
node_templates:
  host: { type: Box, capabilities: { scalable: { properties: { min_instances: 2 } } } }
  inner: { type: Box, relationships: [{ type: cloudify.relationships.contained_in, target: host }] }
  other: { type: Box }
groups:
  pair: { members: [inner, other, hots] }
  loop: { members: [other, loop] }
  watched:
    members: [host]
    policies:
      load:
        type: watch
        triggers:
          a: { type: alram }
          b: { type: alarm }
policies:
  scale: { type: cloudify.policies.scaling, targets: [pair, loop, host] }
# case: a plugin that is not at hand brings no nodes
tosca_definitions_version: nativeedge_1_0
imports: ["https://plugins.example/cloud/plugin.yaml"]
node_templates:
  machine: { type: cloud.Machine }
  app:
    type: cloud.App
    relationships: [{ type: cloud.app_contained_in_machine, target: machien }]
