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
                   #^^^^^^^^ error[later-keyname]: an input has no keyname `item_type` in Cloudify DSL 1.2
                   #| hint: it came with Cloudify DSL 1.4
  b: { type: node_id }
             #^^^^^^ error[later-keyname]: Cloudify DSL 1.2 has no type `node_id`
             #| hint: it came with Cloudify DSL 1.4
  c: { type: map }
             #^^ error[unknown-type]: there is no data type `map`
             #| hint: did you mean `dict`?
             #| fix: Change to `dict`
outputs:
  d: { value: { merge: [{}, {}] } }
                #^^^^ error[later-keyname]: Cloudify DSL 1.2 has no function `merge`
                #| hint: it came with Cloudify DSL 1.3
policies: {}
#^^^^^^^ error[later-keyname]: a blueprint has no keyname `policies` in Cloudify DSL 1.2
#| hint: it came with Cloudify DSL 1.3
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
                #^^^^^ error[too-many-relationships]: `second` can be contained in only one node
                #| hint: this relationship contains it already
  third:
    type: Box
    relationships:
      - { type: insde, target: first }
                #^^^^ error[unknown-type]: there is no relationship type `insde`
                #| hint: did you mean `inside`?
                #| fix: Change to `inside`
      - { type: uses, target: frist, properties: { port: 1 } }
                              #^^^^ error[unknown-target]: there is no node template `frist`
                              #| hint: did you mean `first`?
                              #| fix: Change to `first`
      - { type: uses, targte: first, properties: { port: "80" } }
                      #^^^^^ error[unknown-keyname]: a relationship has no keyname `targte`
                      #| hint: did you mean `target`?
                      #| fix: Change to `target`
                                                         #^^^ error[wrong-value-type]: `port` takes an integer, but this is the string `80`
                                                         #| hint: the quotes make it a string
                                                         #| fix: Remove the quotes
      - { type: uses, target: first }
                #^^^ error[missing-property]: this relationship of `third` lacks the required property `port`
                #| hint: it takes an integer
      - { type: uses }
          #^^^ error[missing-keyname]: a relationship needs the keyname `target`
  fourth:
    type: Box
    requirements: []
    #^^^^^^^^^^^ error[unknown-keyname]: a node template has no keyname `requirements`
    #| hint: its keynames are `type`, `properties`, `interfaces`, `relationships`, `capabilities` and `instances`
    relationships: [{ type: uses, target: fourth, properties: { port: 1 } }]
                                          #^^^^^ error[dependency-cycle]: `fourth` depends on itself, so there is no order to deploy in
                                          #| hint: the cycle is `fourth` → `fourth`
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
  #^ error[missing-property]: `a` lacks the required property `config.name`
  #| hint: it takes a string
  b: { type: Box, properties: { confg: { name: b } } }
                                #^^^^ error[unknown-property]: `Box` has no property `confg`
                                #| hint: did you mean `config`?
                                #| fix: Change to `config`
  c: { type: Box, properties: { use_external_resource: { get_secret: x }, tags: ~, config: { get_secret: y } } }
                                                         #^^^^^^^^^ error[wrong-value-type]: `use_external_resource` takes `true` or `false`, and no function
                                                         #| hint: it decides which properties are required, before any input has a value
                                                                                #^ error[wrong-value-type]: `tags` takes a map, but this is null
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
            #^^^^^^^^^^^^^^^^^^ warning[wrong-value-type]: `port` takes an integer, but this is the string `eighty`
            #| hint: it comes from the default of the input `port`
outputs:
  a: { value: { get_input: prot } }
                           #^^^ error[unknown-input]: there is no input `prot`
                           #| hint: did you mean `port`?
                           #| fix: Change to `port`
  b: { value: { get_property: [box, prot] } }
                                    #^^^ error[unknown-property]: `Box` has no property `prot`
                                    #| hint: did you mean `port`?
                                    #| fix: Change to `port`
  c: { value: { get_property: [box, note] } }
                                    #^^^ error[invalid-arguments]: `box` has no value for `note`
  d: { value: { get_property: [box, more, b] } }
                                          #^ error[invalid-arguments]: the value of `more` has no entry `b`
  e: { value: { get_attribute: [SELF, ip] } }
                                #^^^ error[invalid-arguments]: `SELF` means nothing outside a node template
  f: { value: { get_attributes_list: [bxo, ip] } }
                                      #^^ error[unknown-template]: there is no node template `bxo`
                                      #| hint: did you mean `box`?
                                      #| fix: Change to `box`
  g: { value: { get_sys: [deployment, ownr] } }
                                      #^^^ error[invalid-arguments]: `get_sys` has no `ownr` to give
                                      #| hint: did you mean `owner`?
                                      #| fix: Change to `owner`
  h: { value: { get_secert: key } }
                #^^^^^^^^^ error[unknown-function]: there is no function `get_secert`
                #| hint: did you mean `get_secret`?
                #| fix: Change to `get_secret`
  i: { value: { string_split: [a.b, ., 2] } }
                #^^^^^^^^^^^ error[invalid-arguments]: `string_split` asks for a part that the string does not have
  j: { value: { concat: text } }
                #^^^^^ error[invalid-arguments]: `concat` takes a list of values
  k: { description: Nothing }
  #^ error[missing-keyname]: an output needs the keyname `value`
# case: inputs
tosca_definitions_version: cloudify_dsl_1_4
inputs:
  a: { type: list, item_type: integer, default: [1, 9], constraints: [{ less_than: 5 }] }
                                                    #^ error[constraint-violated]: an entry of `a` must be less than `5`, but it is `9`
                                                    #| hint: this comes from its `less_than` constraint
  b: { default: 1x, constraints: [{ pattern: "[a-z]" }] }
                #^ error[constraint-violated]: `b` must match `^(?:[a-z])`, but it is `1x`
                #| hint: this comes from its `pattern` constraint
  c: { constraints: [{ valid_valuse: [] }, { equal: text }, { name_pattern: { contains: a } }] }
                       #^^^^^^^^^^^ error[unknown-keyname]: there is no constraint `valid_valuse`
                       #| hint: did you mean `valid_values`?
                       #| fix: Change to `valid_values`
                                                    #^^^ error[wrong-shape]: `equal` takes a number, but this is the string `text`
  again: { default: { get_input: again } }
                    #^^^^^^^^^^^^^^^^^^^ warning[value-cycle]: `again` needs its own value
                    #| hint: the cycle is `again` → `again`
  d: { hidden: true }
               #^^^ error[missing-keyname]: `d` is hidden and required, so it needs a `default`
  e: 5
     #^ error[wrong-shape]: an input is a map, but this is the number `5`
# case: operations and plugins
tosca_definitions_version: cloudify_dsl_1_3
plugins:
  cloud: { executor: central_deployment_agent }
  #^^^^ error[missing-keyname]: the plugin `cloud` needs a `source` or a `package_name`
  #| hint: `install: false` says that it is installed already
  shell: { executor: host_agent, install: false }
node_types:
  cloudify.nodes.Compute: {}
  Box:
    interfaces:
      life:
        create: { implementation: cloud.boxes.create, inputs: { zone: {} } }
node_templates:
  a: { type: Box }
  #^ error[missing-property]: the operation `create` has no value for `zone`
  #| hint: its type declares this input without a `default`
  b:
  #^ error[missing-agent]: `stop` runs on the agent of a host, but `b` is not contained in one
  #| hint: add a `contained_in` relationship, or give this `executor: central_deployment_agent`
    type: Box
    interfaces:
      life:
        create: { inputs: { zoen: 1 } }
                            #^^^ error[missing-property]: the operation `create` has no value for `zone`
                            #| hint: did you mean `zone`?
                            #| fix: Change to `zone`
        start: cluod.boxes.start
               #^^^^^^^^^^^^^^^^ error[unknown-plugin]: there is no plugin `cluod`
               #| hint: did you mean `cloud.boxes.start`?
               #| fix: Change to `cloud.boxes.start`
        stop: { implementation: shell.tasks.stop, max_retries: -2 }
                                                               #^ error[wrong-shape]: `max_retries` takes an integer of -1 or more, but this is the number `-2`
  c: { type: cloudify.nodes.Compute, interfaces: { life: { stop: shell.tasks.stop } } }
workflows:
  heal: healer.flows.heal
        #^^^^^^^^^^^^^^^^ error[unknown-plugin]: there is no plugin `healer`
        #| hint: import it, or declare it under `plugins`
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
                                                                              #^ error[invalid-occurrences]: `min_instances` is 2, and so more than `default_instances`, 1
  inner: { type: Box, relationships: [{ type: cloudify.relationships.contained_in, target: host }] }
  other: { type: Box }
groups:
  pair: { members: [inner, other, hots] }
                    #^^^^ error[invalid-scaling-group]: `inner` is contained in `host` and `other` is not, so they cannot scale together
                    #| hint: make `host` the member in its place
                                  #^^^ error[unknown-template]: there is no node template or group `hots`
                                  #| hint: did you mean `host`?
                                  #| fix: Change to `host`
  loop: { members: [other, loop] }
  #^^^ error[invalid-scaling-group]: the group `loop` is a member of itself
                    #^^^^ error[invalid-scaling-group]: `other` is in two groups that scale, `pair` and `loop`
  watched:
    members: [host]
    policies:
      load:
      #^^^ error[missing-property]: the policy `load` lacks the required property `limit`
      #| hint: it takes any value
        type: watch
        triggers:
          a: { type: alram }
                     #^^^^ error[unknown-type]: there is no policy trigger `alram`
                     #| hint: did you mean `alarm`?
                     #| fix: Change to `alarm`
          b: { type: alarm }
          #^ error[missing-property]: the trigger `b` lacks the required parameter `to`
policies:
  scale: { type: cloudify.policies.scaling, targets: [pair, loop, host] }
                                                                  #^^^ error[wrong-target-type]: a policy scales groups, but `host` is a node template
                                                                  #| hint: a node scales by its `capabilities.scalable`
# case: a plugin that is not at hand brings no nodes
tosca_definitions_version: nativeedge_1_0
imports: ["https://plugins.example/cloud/plugin.yaml"]
          #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[import-not-loaded]: `https://plugins.example/cloud/plugin.yaml` is not loaded, so `cloud.Machine`, `cloud.App` and `cloud.app_contained_in_machine` cannot be checked
          #| hint: supply the file, or import a copy of it by its path
node_templates:
  machine: { type: cloud.Machine }
  app:
    type: cloud.App
    relationships: [{ type: cloud.app_contained_in_machine, target: machien }]
                                                                    #^^^^^^ error[unknown-target]: there is no node template `machien`
                                                                    #| hint: did you mean `machine`?
                                                                    #| fix: Change to `machine`
# case: YAML as Cloudify reads it
description: Größe # Only a comment may have “these”.
               #^ error[wrong-shape]: Cloudify refuses a string with a character that is not ASCII
tosca_definitions_version: cloudify_dsl_1_3
dsl_definitions:
  - &named { name: { default: "" } }
  - &sized { size: { default: 1 } }
node_types:
  Box:
    properties:
      <<: *named
      <<: *sized
node_templates:
  box:
    type: Box
    properties: { name: a, size: 2, size: 3 }
                  #^^^ error[unknown-property]: `Box` has no property `name`
                  #| hint: its type merges this in, but Cloudify reads only the last `<<` of a map
                                    #^^^ warning[duplicate-key]: `size` appears twice
                                    #| hint: the one on line 14 is lost
# case: an imported file is judged by the version of the blueprint (as is)
tosca_definitions_version: cloudify_dsl_1_4
imports: [older.yaml, plugin.yaml]
# file: plugin.yaml
plugins: { cloud: { executor: host_agent, package_name: cloud } }
# file: older.yaml
tosca_definitions_version: cloudify_dsl_1_3
data_types:
  Place: { properties: { node: { type: node_id } } }
