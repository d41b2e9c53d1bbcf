# case: ONAP Policy's version is 1.1 with its keynames and its types
tosca_definitions_version: tosca_simple_yaml_1_1_0
name: guards
version: 1.0.0
policy_types:
  acme.Quiet:
    name: acme.Quiet
    derived_from: onap.policies.Root
    version: 1.0.0
    properties:
      window: { type: tosca.datatypes.TimeInterval, required: false, status: EXPERIMENTAL }
      payload: { type: object, required: false }
      limit: { type: integer, type_version: 0.0.0 }
topology_template:
  policies:
    night:
      { type: acme.Quiet, type_version: 1.0.0, name: night, version: 2.0.0, properties: { limit: 1, payload: [a] } }
# case: mistakes in a policy are errors
tosca_definitions_version: tosca_simple_yaml_1_1_0
policy_types:
  acme.Quiet:
    derived_from: tosca.policies.Root
    version: 1.0.0
    properties:
      limit: { type: integer, status: SUPORTED }
                                      #^^^^^^^ error[wrong-shape]: `SUPORTED` is not one of `supported`, `unsupported`, `experimental` and `deprecated`
                                      #| hint: did you mean `supported`?
                                      #| fix: Change to `supported`
  acme.Loud: { derived_from: acme.Base }
                             #^^^^^^^^ error[unknown-type]: there is no policy type `acme.Base`
                             #| hint: ONAP keeps such types in its database; check or open a folder that also has the file that defines it, or put that on the import path
topology_template:
  policies:
    - typo: { type: acme.Quite }
                    #^^^^^^^^^ error[unknown-type]: there is no policy type `acme.Quite`
                    #| hint: did you mean `acme.Quiet`?
                    #| fix: Change to `acme.Quiet`
    - stored: { type: onap.policies.Guard }
                      #^^^^^^^^^^^^^^^^^^ error[unknown-type]: there is no policy type `onap.policies.Guard`
                      #| hint: ONAP keeps such types in its database; check or open a folder that also has the file that defines it, or put that on the import path
    - empty: { type: acme.Quiet, type_version: 2.0.0, targets: [ nobody ] }
      #^^^^ error[missing-property]: the policy `empty` lacks the required property `limit`
      #| hint: it takes an integer
                                               #^^^^ warning[unknown-type]: `acme.Quiet` is at hand in version `1.0.0`, and not in `2.0.0`
                                               #| hint: it is checked against this one
                                                                 #^^^^^ error[unknown-template]: there is no node template or group `nobody`
    - wrong: { type: acme.Quiet, properties: { limit: many, colour: red } }
                                                      #^^^ error[wrong-value-type]: `limit` takes an integer, but this is the string `many`
                                                            #^^^^^ error[unknown-property]: `acme.Quiet` has no property `colour`
                                                            #| hint: it has `limit`
# case: the import path supplies the version of a type that is asked for
topology_template:
  policies:
    - new: { type: acme.Limit, type_version: 2.0.0, properties: { most: 3 } }
# file: lib/a.yaml
policy_types:
  acme.Limit: { version: 1.0.0, name: acme.Limit, properties: { max: { type: integer } } }
# file: lib/b.yaml
policy_types:
  acme.Limit: { version: 2.0.0, name: acme.Limit, properties: { most: { type: integer } } }
# case: only an element of a composition leaves properties to its instances
node_types:
  org.onap.acm.AutomationCompositionElement:
    derived_from: tosca.nodetypes.Root
    properties: { url: { type: string } }
  org.onap.acm.Participant:
    derived_from: tosca.nodetypes.Root
    properties: { provider: { type: string } }
topology_template:
  node_templates:
    element: { type: org.onap.acm.AutomationCompositionElement, version: 1.0.0 }
    #^^^^^^ warning[missing-property]: `element` lacks the required property `url`
    #| hint: it takes a string
    participant: { type: org.onap.acm.Participant, version: 1.0.0 }
    #^^^^^^^^^^ error[missing-property]: `participant` lacks the required property `provider`
    #| hint: it takes a string
# case: annotations are checked against their types
annotation_types:
  acme.Origin:
    properties: { line: { type: integer } }
topology_template:
  inputs:
    zone:
      type: string
      annotations:
        built_in: { type: org.openecomp.annotations.Source, properties: { source_type: HEAT } }
        good: { type: acme.Origin, properties: { line: 1 } }
        typo: { type: acme.Orign }
                      #^^^^^^^^^ error[unknown-type]: there is no data type `acme.Orign`
                      #| hint: did you mean `acme.Origin`?
                      #| fix: Change to `acme.Origin`
        wrong: { type: acme.Origin, properties: { line: first, column: 2 } }
                                                        #^^^^ error[wrong-value-type]: `line` takes an integer, but this is the string `first`
                                                               #^^^^^ error[unknown-property]: `acme.Origin` has no property `column`
                                                               #| hint: it has `line`
# case: a plain file keeps its errors
name: plain
#^^^ error[unknown-keyname]: a service template has no keyname `name`
#| hint: only the drafts before TOSCA 1.0 and Alien4Cloud have it
node_types:
  acme.Box: { derived_from: tosca.nodetypes.Root }
                            #^^^^^^^^^^^^^^^^^^^ error[unknown-type]: there is no node type `tosca.nodetypes.Root`
                            #| hint: did you mean `tosca.nodes.Root`?
                            #| fix: Change to `tosca.nodes.Root`
topology_template:
  inputs:
    zone: { type: string, description: Where., annotations: { team: ops } }
                                               #^^^^^^^^^^ error[unknown-keyname]: a parameter definition has no keyname `annotations`
                                               #| hint: its keynames are `type`, `description`, `required`, `default`, `value`, `status`, `constraints`, `entry_schema`, `key_schema`, `metadata` and `external-schema`
  node_templates:
    box: { type: Compute, version: 1.0.0 }
                          #^^^^^^ error[unknown-keyname]: a node template has no keyname `version`
                          #| hint: its keynames are `type`, `description`, `metadata`, `directives`, `properties`, `attributes`, `requirements`, `capabilities`, `interfaces`, `artifacts`, `node_filter`, `copy` and 2 more
  policies:
  #^^^^^^^ error[wrong-shape]: `policies` takes a list, but this is a map
  #| hint: put `- ` before each name
  #| fix: Make it a list
    spread: { type: tosca.policies.Placement }
# case: forms with one meaning are warnings in a plain file of 1.0
tosca_definitions_version: tosca_simple_yaml_1_0
topology_template:
  inputs:
    names: { type: list, entry_schema: { type: string }, status: Deprecated }
                                                                 #^^^^^^^^^ warning[nonstandard-form]: the standard spells it `deprecated`, not `Deprecated`
                                                                 #| fix: Change to `deprecated`
  outputs:
    first: { value: { get_input: [ names, 0 ] } }
                                          #^ warning[nonstandard-form]: TOSCA 1.0 does not have a path in `get_input`
                                          #| hint: it came with TOSCA 1.1
    each: { value: { get_input: [ names, INDEX ] } }
                                         #^^^^ warning[nonstandard-form]: TOSCA 1.0 does not have the keyword `INDEX`
                                         #| hint: it came with TOSCA 1.3
    wrong: { value: { get_input: [ names, index_value ] } }
                                          #^^^^^^^^^^ error[invalid-arguments]: `names` is a list, so `index_value` has to be an index from 0
# case: so are policies as a map in 1.1
tosca_definitions_version: tosca_simple_yaml_1_1
topology_template:
  policies:
  #^^^^^^^ warning[wrong-shape]: `policies` takes a list, but this is a map
  #| hint: put `- ` before each name
  #| fix: Make it a list
    spread: { type: tosca.policies.Placement }
# case: SDC's habits are at most warnings
tosca_definitions_version: tosca_simple_yaml_1_0
metadata: { invariantUUID: a, UUID: b }
imports: [ nodes.yml ]
topology_template:
  inputs:
    names: { type: list, entry_schema: { type: string }, label: Names, hidden: false }
  node_templates:
    My-VF 0:
    #^^^^^^ warning[missing-property]: `My-VF 0` lacks the required property `function`
    #| hint: it takes a string
      type: acme.Vf
      properties:
        enabled: 'false'
        role: { get_input: [ names, index_value ] }
        size: '(get_input : disk) * 1024'
              #^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[wrong-value-type]: `size` takes a size such as `4 GB`, but this is the string `(get_input : disk) * 1024`
              #| hint: SDC writes the size of a Heat volume so
      capabilities:
        server.scalable: { properties: { min_instances: { get_input: of_nested } } }
                                                                     #^^^^^^^^ warning[unknown-input]: there is no input `of_nested`
                                                                     #| hint: there is only `names`
                                                                     #| hint: declare it under `inputs`
                                                                     #| hint: SDC copies the values of capabilities from the nested template, with its inputs
        server.meter: {}
        #^^^^^^^^^^^ warning[unknown-capability]: `acme.Vf` has no capability `server.meter`
        #| hint: SDC names the members of nested templates so, and may not declare them
    vm:
      type: tosca.nodes.Compute
      capabilities:
        host_vm: { properties: { num_cpus: '2' } }
  groups:
    Pool: { type: tosca.groups.Root }
  policies:
    near:
      type: acme.Near
      properties: { level: { type: string, value: rack } }
  substitution_mappings:
    node_type: tosca.nodes.Root
    capabilities:
      myvf0.feature: [ myvf0, feature ]
      myvf0.server.feature: [ server, server.feature ]
      pool.feature: [ pool, feature ]
# file: nodes.yml
tosca_definitions_version: tosca_simple_yaml_1_0
#^ info[library-problems]: this library has 1 error and 1 warning that do not affect the template
#| hint: to see all its problems, check this file itself
node_types:
  acme.Vf:
    derived_from: tosca.nodes.Root
    properties:
      enabled: { type: boolean, default: {}, status: SUPPORTED }
      role: { type: string, Default: edge }
      size: { type: scalar-unit.size }
      function: { type: string }
    capabilities:
      server.server.scalable: tosca.capabilities.Scalable
      server.server.feature: tosca.capabilities.Node
  acme.Unused: { derived_from: acme.Gone }
policy_types:
  acme.Near: { properties: { level: { type: string } } }
# case: mistakes in an export of SDC are errors
tosca_definitions_version: tosca_simple_yaml_1_1
imports: [ nodes.yml, own.yml ]
topology_template:
  inputs:
    names: { type: list, entry_schema: { type: string } }
  node_templates:
    typo: { type: org.openecomp.Vff }
                  #^^^^^^^^^^^^^^^^ error[unknown-type]: there is no node type `org.openecomp.Vff`
                  #| hint: did you mean `org.openecomp.Vf`?
                  #| fix: Change to `org.openecomp.Vf`
    orphan: { type: org.openecomp.Orphan }
    vf:
      type: org.openecomp.Vf
      properties:
        count: many
               #^^^ error[wrong-value-type]: `count` takes an integer, but this is the string `many`
        role: { get_input: nmes }
                           #^^^ error[unknown-input]: there is no input `nmes`
                           #| hint: did you mean `names`?
                           #| fix: Change to `names`
        zone: { get_input: [ names, INDEX, id ] }
                                           #^ error[invalid-arguments]: an entry of `names` is of type `string`, which has no part `id`
        colour: red
        #^^^^^ error[unknown-property]: `org.openecomp.Vf` has no property `colour`
        #| hint: it has `count`, `role` and `zone`
      capabilities:
        server.scalable: { properties: { min_instances: few } }
                                                        #^^ error[wrong-value-type]: `min_instances` takes an integer, but this is the string `few`
        wings: {}
        #^^^^ error[unknown-capability]: `org.openecomp.Vf` has no capability `wings`
        #| hint: the choices are `feature` and `server.server.scalable`
      requirements:
        - dependency: nobody
                      #^^^^^ error[unknown-target]: there is no node template `nobody`
  substitution_mappings:
    node_type: tosca.nodes.Root
    capabilities:
      vf.feature: [ nobody, feature ]
                    #^^^^^ error[unknown-template]: there is no node template `nobody`
                    #| hint: the choices are `typo`, `orphan` and `vf`
# file: nodes.yml
tosca_definitions_version: tosca_simple_yaml_1_1
node_types:
  org.openecomp.Orphan: { derived_from: org.openecomp.Gone }
                                        #^^^^^^^^^^^^^^^^^ error[unknown-type]: there is no node type `org.openecomp.Gone`
                                        #| hint: define it under `node_types`, or import the file that does
  org.openecomp.Vf:
    derived_from: tosca.nodes.Root
    properties: { count: { type: integer }, role: { type: string }, zone: { type: string } }
    capabilities: { server.server.scalable: tosca.capabilities.Scalable }
# file: own.yml
tosca_definitions_version: tosca_simple_yaml_1_1
node_types:
  acme.Mine: { derived_from: tosca.nodes.Root, propertys: {} }
                                               #^^^^^^^^ error[unknown-keyname]: a node type has no keyname `propertys`
                                               #| hint: did you mean `properties`?
                                               #| fix: Change to `properties`
