# case: an optional requirement may fail its filter, and directives say where its target is
capability_types:
  Socket: { properties: { watts: { type: integer, default: 2000 } } }
relationship_types:
  PlugsInto: {}
node_types:
  Wall: { capabilities: { socket: Socket } }
  Oven: { requirements: [power: { capability: Socket, relationship: PlugsInto }] }
service_template:
  node_templates:
    wall: { type: Wall }
    oven:
      type: Oven
      requirements:
        - power: { node: wall, optional: true, node_filter: { $equal: [{ $get_property: [SELF, CAPABILITY, watts] }, 1] } }
                         #^^^ warning[unmet-filter]: `wall` does not pass the node filter of `power`
                         #| hint: `{ $equal: [{ $get_property: [SELF, CAPABILITY, watts] }, 1] }` is false
                         #| hint: it is optional, so a deployment goes on without it
        - power: { directives: [external] }
          #^^^^ info[open-requirement]: `power` is `external`, so an orchestrator looks for its target outside this template
          #| hint: it asks for a node with a capability of type `Socket`
        - power: { directives: [internal], allocation: { watts: 3000 } }
          #^^^^ warning[open-requirement]: no node here fits `power`, and its directive `internal` allows no other
          #| hint: it asks for a node with a capability of type `Socket` that has room for its allocation
        - power: { directives: [internal, external], allocation: { watts: 3000 } }
          #^^^^ info[open-requirement]: no node here fits `power`, so an orchestrator has to choose its target
          #| hint: it asks for a node with a capability of type `Socket` that has room for its allocation
