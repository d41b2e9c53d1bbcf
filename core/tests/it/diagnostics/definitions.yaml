# case: a primitive that a file declares stays that primitive
tosca_definitions_version: tosca_simple_yaml_1_0
imports: [data.yaml]
node_types:
  Queue:
    derived_from: Root
    properties:
      depth: { type: integer, default: 4, constraints: [{ greater_or_equal: 0 }] }
      family: { type: integer, default: 4, constraints: [{ valid_values: ["4", "6"] }] }
      size: { type: scalar-unit.size, default: large }
                                               #^^^^ error[wrong-value-type]: `size` takes a size such as `4 GB`, but this is the string `large`
      names: { type: list, entry_schema: { type: string }, default: [a] }
      span: { type: range, default: { from: 1 } }
# file: data.yaml
tosca_definitions_version: tosca_simple_yaml_1_0
data_types:
  integer: { derived_from: tosca.datatypes.Root }
  #^^^^^^ warning[redefined-type]: `integer` is a primitive type, and needs no definition
  list: { derived_from: tosca.datatypes.Root }
  #^^^ warning[redefined-type]: `list` is a primitive type, and needs no definition
  scalar-unit: { derived_from: tosca.datatypes.Root }
  scalar-unit.size: { derived_from: scalar-unit }
  #^^^^^^^^^^^^^^^ warning[redefined-type]: `scalar-unit.size` is a primitive type, and needs no definition
  version: { description: A version. }
  #^^^^^^ warning[redefined-type]: `version` is a primitive type, and needs no definition
  range:
  #^^^^ warning[redefined-type]: `range` is a primitive type, and this definition takes its place
    properties:
      from: { type: integer }
# case: a refinement keeps the type of the entries
node_types:
  Base:
    derived_from: Root
    properties:
      ports: { type: list, entry_schema: integer }
      known: { type: list, entry_schema: integer }
      nested: { type: map, entry_schema: { type: list, entry_schema: integer } }
      untyped: { type: list, entry_schema: { description: Anything. } }
                             #^^^^^^^^^^^ warning[missing-keyname]: a schema needs the keyname `type`
    attributes:
      seen: { type: list, entry_schema: integer }
  Derived:
    derived_from: Base
    properties:
      ports: { entry_schema: string }
                             #^^^^^ error[invalid-refinement]: this schema is inherited as `integer`, and `string` does not derive from that
      known: { entry_schema: PortDef }
      nested: { entry_schema: { entry_schema: boolean } }
                                              #^^^^^^ error[invalid-refinement]: this schema is inherited as `integer`, and `boolean` does not derive from that
    attributes:
      seen: { type: list, entry_schema: string }
                                        #^^^^^ warning[invalid-refinement]: this schema is inherited as `integer`, and `string` does not derive from that
# case: before 1.3 that is a warning
tosca_definitions_version: tosca_simple_yaml_1_2
node_types:
  Base:
    properties:
      ports: { type: list, entry_schema: { type: integer } }
  Derived:
    derived_from: Base
    properties:
      ports: { type: list, entry_schema: { type: string } }
                                                 #^^^^^ warning[invalid-refinement]: this schema is inherited as `integer`, and `string` does not derive from that
# case: what 1.3 asks of data types, interface types and requirements
data_types:
  Nothing: { description: It says nothing. }
  #^^^^^^ warning[missing-keyname]: the data type `Nothing` needs `derived_from` or `properties`
interface_types:
  Backup:
    operations:
      inputs: { description: Reads them. }
      #^^^^^ error[reserved-name]: `inputs` is a keyname, and cannot be the name of an operation
      #| hint: the inputs of an interface stand beside its `operations`
node_types:
  Client:
    derived_from: Root
    requirements:
      - any: { capability: Attachment, node: Root }
      - disk: { capability: Attachment, node: DBMS }
                                              #^^^ warning[missing-capability]: `tosca.nodes.DBMS` has no capability of type `tosca.capabilities.Attachment`
      - server:
          capability: Compute
          node: DBMS
          node_filter: { properties: [{ prot: { equal: 1 } }] }
          #^^^^^^^^^^ warning[nonstandard-form]: a requirement definition has no keyname `node_filter` in TOSCA 1.3
          #| hint: some tools accept it, and others do not
                                        #^^^ error[unknown-property]: `tosca.nodes.DBMS` has no property `prot`
                                        #| hint: did you mean `port`?
                                        #| fix: Change to `port`
# case: credentials
repositories:
  good: { url: "https://example.org", credential: { user: me, token: abc } }
  typo: { url: "https://example.org", credential: { usr: me, token: abc } }
                                                    #^^ error[unknown-property]: `tosca.datatypes.Credential` has no property `usr`
                                                    #| hint: did you mean `user`?
                                                    #| fix: Change to `user`
  none: { url: "https://example.org", credential: { user: me } }
                                                  #^^^^^^^^^^^ error[missing-property]: `credential` lacks the required property `token`
                                                  #| hint: it takes a string
# case: artifacts and filters of a template
topology_template:
  node_templates:
    vm:
      type: Compute
      artifacts:
        image: { type: File, file: a.img, checksum: abc }
                                          #^^^^^^^ warning[missing-keyname]: a `checksum` needs a `checksum_algorithm` beside it
      interfaces:
        Standard:
          operations:
            create: { implementation: { primary: { file: a.sh } } }
                                                   #^^^ warning[missing-keyname]: an artifact definition needs the keyname `type`
    db:
      type: DBMS
      requirements:
        - host: { node: vm, node_filter: { capabilities: [os] } }
                            #^^^^^^^^^^ warning[misplaced-keyname]: `vm` is a node template, so a `node_filter` has nothing to choose
                            #| hint: remove the filter, or write a node type as the `node`
# case: 2.0 has one spelling for each boolean and for null
tosca_definitions_version: tosca_2_0
node_types:
  Link:
    properties:
      secure: { type: boolean, default: False }
                                        #^^^^ error[wrong-value-type]: TOSCA 2.0 spells it `false`, not `False`
                                        #| fix: Change to `false`
      port: { type: integer, required: TRUE }
                                       #^^^ error[wrong-shape]: TOSCA 2.0 spells it `true`, not `TRUE`
                                       #| fix: Change to `true`
      void: { type: nil, default: ~ }
                                  #^ error[wrong-value-type]: TOSCA 2.0 spells it `null`, not `~`
                                  #| fix: Change to `null`
      huge: { type: integer, default: 99999999999999999999 }
                                      #^^^^^^^^^^^^^^^^^^^ error[wrong-value-type]: `huge` takes an integer that fits in 64 bits, but this is the number `99999999999999999999`
# case: Alien4Cloud has the size of a server on its host capability
tosca_definitions_version: alien_dsl_2_0_0
imports: ["tosca-normative-types:1.0.0-ALIEN20"]
topology_template:
  node_templates:
    box: { type: tosca.nodes.Compute, properties: { mem_size: 8 GB } }
                                                    #^^^^^^^ error[unknown-property]: `tosca.nodes.Compute` has no property `mem_size`
                                                    #| hint: it belongs to the capability `host`; set it under `capabilities.host.properties`
# case: its early releases have it on the node
tosca_definitions_version: tosca_simple_yaml_1_0_0_wd03
imports: ["tosca-normative-types:1.0.0.wd03-SNAPSHOT"]
node_templates:
  box: { type: tosca.nodes.Compute, properties: { mem_size: 8192 } }
# case: a colon without its space
topology_template:
  outputs:
    home:
      value: {concat:[a, b]}
                    #^ error[yaml-syntax]: the `:` after `concat` needs a space after it
                    #| hint: some tools read it without one, but YAML 1.2 does not
                    #| fix: Add a space
# case: interfaces keep their types, and notifications their kind
interface_types:
  Watch:
    notifications:
      failed: {}
node_types:
  Base:
    derived_from: Root
    interfaces:
      Watch: { type: Watch, operations: { failed: a.sh } }
                                          #^^^^^ warning[misplaced-keyname]: `failed` is a notification, and belongs under `notifications`
  Derived:
    derived_from: Base
    interfaces:
      Standard: { type: Watch }
                        #^^^^ warning[invalid-refinement]: `Standard` is inherited with `tosca.interfaces.node.lifecycle.Standard`, and `Watch` does not derive from that
                        #| hint: it refines this definition
# case: an assignment names a capability that its definition or its relationship rules out
topology_template:
  node_templates:
    vm: { type: Compute }
    db:
      type: DBMS
      requirements:
        - host: { capability: tosca.capabilities.Attachment }
          #^^^ info[open-requirement]: no node here fits `host`, so an orchestrator has to choose its target
          #| hint: it asks for a node of type `tosca.nodes.Compute` with a capability of type `tosca.capabilities.Attachment`
                              #^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[missing-capability]: `host` needs a capability of type `tosca.capabilities.Compute`, and `tosca.capabilities.Attachment` does not derive from that
        - dependency: { node: vm, capability: os, relationship: ConnectsTo }
                                                                #^^^^^^^^^ warning[missing-capability]: `tosca.relationships.ConnectsTo` must end at a capability of type `tosca.capabilities.Endpoint`, but `os` is of type `tosca.capabilities.OperatingSystem`
        - dependency: { node: vm, capability: endpoint, relationship: ConnectsTo }
        - dependency: { node: vm, capability: os, relationship: DependsOn }
# case: a derived node type may bring the capability that a requirement asks for
node_types:
  Store: { derived_from: Root }
  Disk: { derived_from: Store, capabilities: { attachment: Attachment } }
  Client:
    derived_from: Root
    requirements:
      - disk: { capability: Attachment, node: Store }
# case: an input with many unknown keynames is still a definition, and an index is no name
topology_template:
  inputs:
    image: { type: string, description: Its name., label: Image, hidden: false, immutable: true }
                                                   #^^^^ error[unknown-keyname]: a parameter definition has no keyname `label`
                                                   #| hint: its keynames are `type`, `description`, `required`, `default`, `value`, `status`, `constraints`, `entry_schema`, `key_schema`, `metadata` and `external-schema`
                                                                 #^^^^^ error[unknown-keyname]: a parameter definition has no keyname `hidden`
                                                                 #| hint: its keynames are `type`, `description`, `required`, `default`, `value`, `status`, `constraints`, `entry_schema`, `key_schema`, `metadata` and `external-schema`
                                                                                #^^^^^^^^ error[unknown-keyname]: a parameter definition has no keyname `immutable`
                                                                                #| hint: its keynames are `type`, `description`, `required`, `default`, `value`, `status`, `constraints`, `entry_schema`, `key_schema`, `metadata` and `external-schema`
    subnets: { type: list, entry_schema: string }
  outputs:
    image: { type: string, value: { get_input: image } }
    cidr: { value: { get_input: [subnets, 0, cidr] } }
                                             #^^^ error[invalid-arguments]: an entry of `subnets` is of type `string`, which has no part `cidr`
