# case: Yorc's own files are imported in angle brackets
tosca_definitions_version: yorc_tosca_simple_yaml_1_0
imports:
  - normative: <normative-types.yml>
  - jobs: <jobs.yml>
  - yorc: <yorc-types.yml>
          #^^^^^^^^^^^^^^^ warning[import-not-loaded]: `yorc-types.yml` is not loaded
          #| hint: the types that it would bring are not checked
node_types:
  Batch: { derived_from: Job, abstract: true }
  Machine: { derived_from: yorc.nodes.Compute, propertys: {} }
                           #^^^^^^^^^^^^^^^^^ warning[not-checked]: the types of Yorc are not at hand, so `yorc.nodes.Compute` cannot be checked
                                               #^^^^^^^^ error[unknown-keyname]: a node type has no keyname `propertys`
                                               #| hint: did you mean `properties`?
                                               #| fix: Change to `properties`
# file: jobs.yml
tosca_definitions_version: yorc_tosca_simple_yaml_1_0
node_types:
  Job: { derived_from: tosca.nodes.Root }

# case: Unfurl's expressions are not known yet, and other values are checked
tosca_definitions_version: tosca_simple_unfurl_1_0_0
imports: [shared.yaml]
node_types:
  App:
    derived_from: [tosca.nodes.Root, Shared]
    properties:
      a: { type: integer, title: First }
      b: { type: integer, default: "{{ SELF.a }}" }
      c: { type: integer, default: { get_env: C } }
      d: { type: any, default: [1] }
    interfaces:
      defaults: { implementation: Terraform }
      Install: { check: { implementation: { className: Probe } } }
topology_template:
  node_templates:
    good:
      type: App
      properties: { a: { eval: $n, vars: { n: 1 } }, size: 2 }
      requirements: [{ registry: imported }]
    bad:
      type: App
      properties: { a: many }
                       #^^^ error[wrong-value-type]: `a` takes an integer, but this is the string `many`
      requirements: [{ dependency: god }]
                                   #^^ error[unknown-target]: there is no node template `god`
                                   #| hint: did you mean `good`?
                                   #| fix: Change to `good`
    open:
      type: tosca.nodes.Root
      metadata: { additionalProperties: true }
      properties: { colour: red }
    closed:
      type: tosca.nodes.Root
      properties: { colour: red }
                    #^^^^^ error[unknown-property]: `tosca.nodes.Root` has no property `colour`
                    #| hint: it has no properties
# file: shared.yaml
node_types:
  Shared:
    properties:
      size: { type: integer, default: { eval: .name } }
topology_template:
  node_templates:
    imported: { type: Compute }

# case: an ensemble, with what Unfurl has built in and what it merges in (as is)
apiVersion: unfurl/v1alpha1
kind: Ensemble
spec:
  service_template:
    imports:
      - { repository: unfurl, file: tosca_plugins/k8s.yaml }
                                    #^^^^^^^^^^^^^^^^^^^^^ warning[import-not-loaded]: `tosca_plugins/k8s.yaml` is not loaded
                                    #| hint: the types that it would bring are not checked
    topology_template:
      node_templates:
        space: { type: unfurl.nodes.K8sNamespace, propertys: {} }
                       #^^^^^^^^^^^^^^^^^^^^^^^^ warning[not-checked]: the types of Unfurl are not at hand, so `unfurl.nodes.K8sNamespace` cannot be checked
                                                  #^^^^^^^^ error[unknown-keyname]: a node template has no keyname `propertys`
                                                  #| hint: did you mean `properties`?
                                                  #| fix: Change to `properties`
        other:
          +/templates/other:
          #^^^^^^^^^^^^^^^^ warning[not-checked]: toscope does not read merge directives
          #| hint: what Unfurl takes from there is neither drawn nor checked

# case: the alternatives of Variability4TOSCA
tosca_definitions_version: tosca_variability_1_0_rc_3
topology_template:
  variability:
    inputs: { live: { type: boolean } }
  node_templates:
    a: { type: Compute, persistent: true }
    b: { type: Compute, condition: { variability_input: live } }
                        #^^^^^^^^ error[unknown-keyname]: a node template has no keyname `condition`
                        #| hint: did you mean `conditions`?
                        #| fix: Change to `conditions`
    db:
      type: DBMS
      properties:
        - port: { value: 1, conditions: { node_presence: a } }
        - port: { expression: { add: [1, 2] } }
      requirements:
        - host: a
        - host: { node: b, default_alternative: true }
    wrong:
      type: DBMS
      properties:
        - port: { value: high }
                         #^^^ error[wrong-value-type]: `port` takes an integer, but this is the string `high`
    either:
      type:
        - Compute: { conditions: true }
        - WebServr: { default_alternative: true }
          #^^^^^^^ error[unknown-type]: there is no node type `WebServr`
          #| hint: did you mean `WebServer`?
          #| fix: Change to `WebServer`
  groups:
    live:
      type: variability.groups.ConditionalMembers
      members: [a, [db, host], nobody]
                               #^^^^^ error[unknown-template]: there is no node template or group `nobody`
                               #| hint: the choices are `a`, `b`, `db`, `wrong`, `either` and `live`
      conditions: true

# case: AWS Telco Network Builder
tosca_definitions_version: tnb_simple_yaml_1_0
vnfds:
  - { descriptor_id: "1", namespace: amf }
topology_template:
  inputs:
    block: { type: String, default: 10.0.0.0/16 }
  node_templates:
    net:
      type: tosca.nodes.AWS.Networking.VPC
            #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[not-checked]: the types of AWS Telco Network Builder are not at hand, so `tosca.nodes.AWS.Networking.VPC` and `tosca.nodes.AWS.Compute.EKSManagedNode` cannot be checked
      properties: { cidr_block: { get_input: blok } }
                                             #^^^ error[unknown-input]: there is no input `blok`
                                             #| hint: did you mean `block`?
                                             #| fix: Change to `block`
    inner:
      type: tosca.nodes.AWS.Networking.Subnett
            #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[unknown-type]: there is no node type `tosca.nodes.AWS.Networking.Subnett`
            #| hint: did you mean `tosca.nodes.AWS.Networking.Subnet`?
            #| fix: Change to `tosca.nodes.AWS.Networking.Subnet`
      requirements: { vpc: net }
    workers:
      type: tosca.nodes.AWS.Compute.EKSManagedNode
      requirements: { subnets: [inner, outer], labels: [tier=core] }
                                       #^^^^ error[unknown-target]: there is no node template `outer`

# case: plain TOSCA has none of this
topology_template:
  node_templates:
    a: { type: unfurl.nodes.Generic }
               #^^^^^^^^^^^^^^^^^^^ error[unknown-type]: there is no node type `unfurl.nodes.Generic`
               #| hint: define it under `node_types`, or import the file that does
    b: { type: Compute, conditions: true }
                        #^^^^^^^^^ error[unknown-keyname]: a node template has no keyname `conditions`
                        #| hint: its keynames are `type`, `description`, `metadata`, `directives`, `properties`, `attributes`, `requirements`, `capabilities`, `interfaces`, `artifacts`, `node_filter`, `copy` and 2 more
    c: { type: DBMS, properties: { port: "{{ port }}" } }
                                         #^^^^^^^^^^^ error[wrong-value-type]: `port` takes an integer, but this is the string `{{ port }}`
    d: { type: DBMS, properties: { port: { eval: port } } }
                                         #^^^^^^^^^^^^^ error[wrong-value-type]: `port` takes an integer, but this is a map
                                         #| hint: `eval` is not a function of TOSCA 1.3

# case: an unknown dialect gets one error, whatever it imports
tosca_definitions_version: acme_blueprint_1
                           #^^^^^^^^^^^^^^^ error[unknown-version]: toscope does not know the version `acme_blueprint_1`
                           #| hint: it is drawn as TOSCA 1.3, and not checked
imports: [part.yaml, same.yaml, missing.yaml]
# file: part.yaml
imports: [deep.yaml, gone.yaml]
node_types:
  A: { derived_from: Nothing, links: [] }
# file: same.yaml
tosca_definitions_version: acme_blueprint_1
# file: deep.yaml
node_types:
  B: { derived_from: B }
