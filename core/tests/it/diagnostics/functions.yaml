# case: inputs
topology_template:
  inputs:
    cpus: { type: integer }
    login: { type: Credential }
  outputs:
    a: { value: { get_input: cpus } }
    b: { value: { concat: [x, { join: [[{ get_input: cpu }]] }] } }
                                                     #^^ error[unknown-input]: there is no input `cpu`
                                                     #| hint: did you mean `cpus`?
                                                     #| fix: Change to `cpus`
    c: { value: { get_input: secret } }
                             #^^^^^ error[unknown-input]: there is no input `secret`
                             #| hint: the choices are `cpus` and `login`
                             #| hint: declare it under `inputs`
    d: { value: { get_input: [login, usr] } }
                                     #^^ error[unknown-property]: `tosca.datatypes.Credential` has no property `usr`
                                     #| hint: did you mean `user`?
                                     #| fix: Change to `user`
    e: { value: { get_input: [cpus, 0] } }
                                    #^ error[invalid-arguments]: `cpus` is of type `integer`, which has no part `0`
    f: { value: { get_inptu: cpus } }
                  #^^^^^^^^ error[unknown-function]: there is no function `get_inptu`
                  #| hint: did you mean `get_input`?
                  #| fix: Change to `get_input`

# case: arguments
topology_template:
  outputs:
    a: { value: { concat: [] } }
                  #^^^^^ error[invalid-arguments]: `concat` takes a list of one or more strings, but here it has no argument
    b: { value: { token: [a.b, ., first] } }
                                  #^^^^ error[invalid-arguments]: `token` takes an index from 0 here, but this is the string `first`
    c: { value: { join: [a, b] } }
                         #^ error[invalid-arguments]: `join` takes a list here, but this is the string `a`
    d: { value: { get_property: vm } }
                  #^^^^^^^^^^^ error[invalid-arguments]: `get_property` takes a list such as `[SELF, property]`, but here it has one argument
    e: { value: { get_nodes_of_type: Computer } }
                                     #^^^^^^^ error[unknown-type]: there is no node type `Computer`
                                     #| hint: did you mean `Compute`?
                                     #| fix: Change to `Compute`
    f: { value: { get_attribute: [SELF, state] } }
                                  #^^^ error[invalid-arguments]: `SELF` means nothing outside a node or a relationship

# case: paths
topology_template:
  node_templates:
    vm: { type: Compute, artifacts: { image: vm.img } }
    dbms: { type: DBMS, requirements: [host: vm] }
    db:
      type: Database
      properties: { name: orders }
      requirements:
        - host:
            node: dbms
            relationship:
              interfaces:
                Configure:
                  inputs:
                    a: { get_property: [SOURCE, name] }
                    b: { get_property: [TARGET, port] }
                    c: { get_property: [TARGET, name2] }
                                                #^^^^ error[unknown-property]: `tosca.nodes.DBMS` has no property `name2`
                                                #| hint: did you mean `name`?
                                                #| fix: Change to `name`
      interfaces:
        Standard:
          inputs:
            a: { get_property: [SELF, database_endpoint, port] }
            b: { get_property: [SELF, host, root_password] }
            c: { get_attribute: [HOST, private_address] }
            d: { get_attribute: [vm, networks, private, addresses, 0] }
            e: { get_property: [SELF, nmae] }
                                      #^^^ error[unknown-property]: `tosca.nodes.Database` has no property `nmae`
                                      #| hint: did you mean `name`?
                                      #| fix: Change to `name`
            f: { get_property: [vm, public_address] }
                                    #^^^^^^^^^^^^^ error[unknown-property]: `tosca.nodes.Compute` has no property `public_address`
                                    #| hint: it is an attribute, which `get_attribute` reads
            g: { get_property: [vm, num_cpus] }
                                    #^^^^^^^ warning[unknown-property]: `tosca.nodes.Compute` has no property `num_cpus`
                                    #| hint: it belongs to the capability `host`; put `host` before it in the list
            h: { get_property: [SELF, host, host, num_cpus] }
            i: { get_attribute: [dbsm, state] }
                                 #^^^ error[unknown-template]: there is no node template `dbsm`
                                 #| hint: did you mean `dbms`?
                                 #| fix: Change to `dbms`
            j: { get_attribute: [TARGET, state] }
                                 #^^^^^ error[invalid-arguments]: `TARGET` means nothing outside a relationship
            k: { get_property: [SELF, database_endpiont, port] }
                                      #^^^^^^^^^^^^^^^^ error[unknown-property]: `tosca.nodes.Database` has no property `database_endpiont`
                                      #| hint: did you mean `database_endpoint`?
                                      #| fix: Change to `database_endpoint`
            l: { get_artifact: [vm, imge] }
                                    #^^^ error[unknown-artifact]: `vm` has no artifact `imge`
                                    #| hint: did you mean `image`?
                                    #| fix: Change to `image`
            m: { get_operation_output: [vm, Standard, craete, id] }
                                                      #^^^^^ error[unknown-operation]: `tosca.interfaces.node.lifecycle.Standard` has no operation `craete`
                                                      #| hint: did you mean `create`?
                                                      #| fix: Change to `create`
            n: { get_attribute: [HOST, colour] }
                                       #^^^^^ error[unknown-attribute]: `tosca.nodes.DBMS` has no attribute `colour`
                                       #| hint: the choices are `component_version`, `admin_credential`, `root_password`, `port`, `tosca_id`, `tosca_name`, `state`, `private_address`, `public_address`, `networks` and `ports`

# case: a type knows no inputs, and may be derived from
node_types:
  Job:
    derived_from: Root
    properties:
      size: { type: integer, default: { get_input: size } }
    interfaces:
      Standard:
        inputs:
          a: { type: integer, default: { get_property: [SELF, sise] } }
                                                              #^^^ error[unknown-property]: `Job` has no property `sise`
                                                              #| hint: did you mean `size`?
                                                              #| fix: Change to `size`
          b: { type: string, default: { get_property: [SELF, owner] } }
                                                             #^^^^ warning[unknown-property]: `Job` has no property `owner`
                                                             #| hint: there is only `size`
