# case: a fragment has the inputs, nodes and types of its parent
metadata: { parents: [vm.yaml] }
topology_template:
  node_templates:
    web: { type: Web, requirements: [host: server, dependency: sever] }
                                                               #^^^^ error[unknown-target]: there is no node template `sever`
                                                               #| hint: did you mean `server`?
                                                               #| fix: Change to `server`
  outputs:
    cpus: { value: { get_input: cpus } }
# file: vm.yaml
imports: [types.yaml]
topology_template:
  inputs:
    cpus: { type: integer }
  node_templates:
    server: { type: Compute }
# file: types.yaml
node_types:
  Web: { derived_from: tosca.nodes.WebServer }

# case: an input is merged key by key, and a node replaces its namesake whole
metadata: { parents: [vm.yaml] }
topology_template:
  inputs:
    cpus: { default: 3 }
                     #^ error[constraint-violated]: `cpus` must be one of `2` or `4`, but it is `3`
                     #| hint: this comes from its `valid_values` constraint
    name: { default: [a] }
                     #^^ error[wrong-value-type]: `name` takes a string, but this is a list
  node_templates:
    db: { type: Database }
    #^ error[missing-property]: `db` lacks the required property `name`
    #| hint: it takes a string
# file: vm.yaml
topology_template:
  inputs:
    cpus: { type: integer, default: 2, constraints: [valid_values: [2, 4]] }
    name: { type: string }
  node_templates:
    db: { type: Database, properties: { name: shop, prot: 1 } }

# case: each problem comes once, and names its parents unless it arises within all
metadata: { parents: [vm.yaml, cluster.yaml] }
topology_template:
  node_templates:
    web: { type: WebServer, requirements: [host: server, dependency: queue] }
                                                 #^^^^^ error[unknown-target]: there is no node template `server` (within `cluster.yaml`)
                                                 #| hint: `front` would do
                                                                     #^^^^ error[unknown-target]: there is no node template `queue`
                                                                     #| hint: `server` would do
                                                                     #| fix: Change to `server`
# file: vm.yaml
topology_template:
  node_templates:
    server: { type: Compute }
# file: cluster.yaml
topology_template:
  node_templates:
    front: { type: Compute, properties: { size: 1 } }
                                          #^^^ error[unknown-property]: `tosca.nodes.Compute` has no property `size`
                                          #| hint: it has no properties

# case: a missing parent is the one error
metadata: { parents: [vm.yml] }
                      #^^^^^ error[missing-import]: the parent `vm.yml` is missing
                      #| hint: did you mean `vm.yaml`?
                      #| fix: Change to `vm.yaml`
topology_template:
  node_templates:
    web: { type: WebServer, requirements: [host: server] }
  outputs:
    cpus: { value: { get_input: cpus } }
# file: vm.yaml
topology_template:
  inputs:
    cpus: { type: integer }
  node_templates:
    server: { type: Compute }

# case: what cannot be a parent
metadata:
  parents:
    - service.yaml
      #^^^^^^^^^^^ error[invalid-parent]: a fragment cannot be its own parent
    - circle.yaml
      #^^^^^^^^^^ error[invalid-parent]: this file and `circle.yaml` are each other's parents
      #| hint: `circle.yaml` names this file here
    - fragment.yaml
      #^^^^^^^^^^^^ error[invalid-parent]: `fragment.yaml` is itself a fragment, and so cannot be a parent
      #| hint: a fragment is merged into its parent, and no further
      #| hint: `fragment.yaml` is a fragment of `vm.yaml`
    - types.yaml
      #^^^^^^^^^ error[invalid-parent]: `types.yaml` has no topology that this could be merged into
      #| hint: a file of types belongs under `imports`
topology_template:
  node_templates:
    web: { type: WebServer, requirements: [host: server] }
# file: circle.yaml
metadata: { parents: [service.yaml] }
# file: fragment.yaml
metadata: { parents: [vm.yaml] }
topology_template:
  node_templates:
    app: { type: WebServer, requirements: [host: server] }
# file: types.yaml
node_types: { A: {} }

# case: a parent that cannot be read is the one error
metadata: { parents: [vm.yaml] }
topology_template:
  node_templates:
    web: { type: WebServer, requirements: [host: other] }
# file: vm.yaml
topology_template:
  node_templates:
    server: { type: Compute
            #^ error[yaml-syntax]: the `{` that opens here is never closed
            #| hint: add `}` where the value ends, on line 4
            #| fix: Add the closing `}`

# case: metadata that names no file makes no fragment
metadata: { parents: the platform team }
topology_template:
  node_templates:
    web: { type: WebServer, requirements: [host: server] }
                                                 #^^^^^ error[unknown-target]: there is no node template `server`
