# case: nothing yet (as is)

#^ error[not-tosca]: there is no template here yet
#| hint: a TOSCA file starts with `tosca_definitions_version: tosca_simple_yaml_1_3`
#| fix: Start a template
# case: prose (as is)
Please deploy two servers and a database.
#^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[not-tosca]: this is plain text, not a TOSCA service template
#| hint: a TOSCA file starts with `tosca_definitions_version: tosca_simple_yaml_1_3`

# case: JSON (as is)
{"name": "shop", "version": "1.0.0", "description": "A shop"}
#^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[not-tosca]: this is JSON data, not a TOSCA service template
#| hint: a TOSCA file starts with `tosca_definitions_version: tosca_simple_yaml_1_3`

# case: Kubernetes (as is)
apiVersion: apps/v1
#^^^^^^^^^^^^^^^^^^ error[not-tosca]: this is a Kubernetes manifest, not a TOSCA service template
#| hint: a TOSCA file starts with `tosca_definitions_version: tosca_simple_yaml_1_3`
kind: Deployment
metadata:
  name: shop

# case: half a version line (as is)
tosca_defin
#^^^^^^^^^^ error[not-tosca]: the version line is not complete
#| hint: a TOSCA file starts with `tosca_definitions_version: tosca_simple_yaml_1_3`

# case: a version line without its value
tosca_definitions_version:
#^^^^^^^^^^^^^^^^^^^^^^^^ error[unknown-version]: `tosca_definitions_version` takes a name such as `tosca_simple_yaml_1_3`, but this is empty
#| hint: the file is read as TOSCA 1.3

# case: TOSCA as JSON
{"tosca_definitions_version": "tosca_simple_yaml_1_3",
 "topology_template": {"node_templates": {"vm": {"type": "Compute"}}}}

# case: no version, and a type that only older versions have (as is)
node_types:
#^^^^^^^^^ error[missing-version]: the file has no `tosca_definitions_version`
#| hint: the file is read as TOSCA 1.1
#| fix: Add `tosca_definitions_version: tosca_simple_yaml_1_1`
  Disk:
    derived_from: tosca.nodes.BlockStorage

# case: a misspelt version still gets the other checks
tosca_definitions_version: tosca_simple_yaml_1.2
                           #^^^^^^^^^^^^^^^^^^^^ error[unknown-version]: toscope does not know the version `tosca_simple_yaml_1.2`
                           #| hint: did you mean `tosca_simple_yaml_1_2`?
                           #| fix: Change to `tosca_simple_yaml_1_2`
topology_template:
  node_templates:
    vm: { type: Compte }
                #^^^^^ error[unknown-type]: there is no node type `Compte`
                #| hint: did you mean `Compute`?
                #| fix: Change to `Compute`

# case: a bare number
tosca_definitions_version: 1.3
                           #^^ error[unknown-version]: toscope does not know the version `1.3`
                           #| hint: did you mean `tosca_simple_yaml_1_3`?
                           #| fix: Change to `tosca_simple_yaml_1_3`

# case: another tool's dialect gets one message
tosca_definitions_version: acme_blueprint_1
                           #^^^^^^^^^^^^^^^ error[unknown-version]: toscope does not know the version `acme_blueprint_1`
                           #| hint: it is drawn as TOSCA 1.3, and not checked
plugins: {}
node_templates:
  vm: { type: cloudify.nodes.Compute }

# case: a late version line is an error in 1.0
description: Late.
tosca_definitions_version: tosca_simple_yaml_1_0
#^^^^^^^^^^^^^^^^^^^^^^^^ error[late-version]: `tosca_definitions_version` is not the first key of the file

# case: and a warning in 1.3
description: Late.
tosca_definitions_version: http://docs.oasis-open.org/tosca/ns/simple/yaml/1.3
#^^^^^^^^^^^^^^^^^^^^^^^^ warning[late-version]: `tosca_definitions_version` is not the first key of the file

# case: keynames and types of later versions
tosca_definitions_version: tosca_simple_yaml_1_1
namespace: urn:shop
#^^^^^^^^ error[later-keyname]: a service template has no keyname `namespace` in TOSCA 1.1
#| hint: it came with TOSCA 1.2
node_types:
  Store:
    derived_from: tosca.nodes.Abstract.Storage
                  #^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[unknown-type]: there is no node type `tosca.nodes.Abstract.Storage`
                  #| hint: TOSCA 1.3 has a type of this name
    interfaces:
      Standard:
        operations:
        #^^^^^^^^^ error[later-keyname]: an interface has no keyname `operations` in TOSCA 1.1
        #| hint: it came with TOSCA 1.3
          create: create.sh

# case: the draft of 2014
tosca_definitions_version: tosca_simple_1.0
inputs:
  cpus: { type: number }
node_templates:
  web:
    type: tosca.nodes.WebServer
    requirements:
      host: vm
    interfaces:
      create: install.sh
      configure:
        implementation: configure.sh
        input:
          address: { get_ref_property: [host, host, ip_address] }
  vm:
    type: tosca.nodes.Compute
    properties: { num_cpus: { get_input: cpus }, os_version: 18, mem_size: much }
                                                                           #^^^ warning[wrong-value-type]: `mem_size` takes an integer, but this is the string `much`

# case: Alien4Cloud
tosca_definitions_version: alien_dsl_1_4_0
template_name: shop
imports:
  - tosca-normative-types:1.0.0-ALIEN14
node_types:
  shop.Till:
    abstract: true
    derived_from: tosca.nodes.Root
    tags: { icon: till.png }
    properties:
      drawers: { type: integer, default: "2" }
    attributes:
      url: { concat: ["http://", get_attribute: [HOST, public_address]] }
    requirements:
      - host: tosca.capabilities.Container
        relationship: tosca.relationships.HostedOn
        occurrences: [1, 1]
    artifacts:
      - scripts: scripts
        type: tosca.artifacts.File
topology_template:
  node_templates:
    vm: { type: tosca.nodes.Compute }
    till:
      type: shop.Till
      requirements:
        - hostedOnVm: { type_requirement: host, node: vm }
