tosca_definitions_version: tosca_simple_yaml_1_3
imports: [etsi_nfv_sol001_vnfd_types.yaml]
topology_template:
  inputs:
    spare: { type: integer, required: false }
  node_templates:
    web:
      type: tosca.nodes.nfv.Vdu.Compute
      properties:
        name: web
        description: Serves pages.
        vdu_profile: { min_number_of_instances: 1, max_number_of_instances: 9 }
      capabilities: &size
        virtual_compute:
          properties:
            virtual_cpu: { num_virtual_cpu: 2 }
            virtual_memory: { virtual_mem_size: 1 GiB }
    db:
      type: tosca.nodes.nfv.Vdu.Compute
      properties:
        name: db
        description: Keeps the data.
        vdu_profile: { min_number_of_instances: 2, max_number_of_instances: 4 }
      capabilities: *size
    web_port:
      type: tosca.nodes.nfv.VduCp
      properties:
        layer_protocols: [ipv4] # of web
        protocol: [{ associated_layer_protocol: ipv4 }]
      requirements: [virtual_binding: web, virtual_link: lan]
    db_port:
      type: tosca.nodes.nfv.VduCp
      properties:
        layer_protocols: [ipv4] # of db
      requirements: [virtual_binding: db, virtual_link: lan]
    door:
      type: tosca.nodes.nfv.VnfExtCp
      properties: { layer_protocols: [ipv4] }
      requirements: [internal_virtual_link: lan]
    lan:
      type: tosca.nodes.nfv.VnfVirtualLink
      properties:
        connectivity_type:
          layer_protocols: [ipv4] # of lan
        vl_profile:
          min_bitrate_requirements: { root: 100, leaf: 10 }
          max_bitrate_requirements: { root: 900, leaf: 90 }
  policies:
    - scaling:
        type: tosca.policies.nfv.ScalingAspects
        properties:
          aspects:
            traffic: { name: t, description: t, max_scale_level: 3, step_deltas: [little, little, much] }
            records: { name: r, description: r, max_scale_level: 2, step_deltas: [shard] }
    - sizes:
        type: tosca.policies.nfv.InstantiationLevels
        properties:
          default_level: small
          levels:
            small: { description: s, scale_info: { traffic: { scale_level: 0 } } }
            medium: { description: m, scale_info: { traffic: { scale_level: 2 } } }
            large: { description: l, scale_info: { traffic: { scale_level: 3 }, records: { scale_level: 2 } } }
    - web_start:
        type: tosca.policies.nfv.VduInitialDelta
        properties: { initial_delta: { number_of_instances: 1 } }
        targets: [web]
    - web_traffic:
        type: tosca.policies.nfv.VduScalingAspectDeltas
        properties:
          aspect: traffic # of web
          deltas: { little: { number_of_instances: 1 }, much: { number_of_instances: 4 } }
        targets: [web]
    - both_records:
        type: tosca.policies.nfv.VduScalingAspectDeltas
        properties:
          aspect: records
          deltas: { shard: { number_of_instances: 1 } }
        targets: [web, db]
    - web_sizes:
        type: tosca.policies.nfv.VduInstantiationLevels
        properties:
          levels:
            small: { number_of_instances: 1 }
            medium: { number_of_instances: 3 }
            large: { number_of_instances: 9 }
        targets: [web]
    - lan_traffic:
        type: tosca.policies.nfv.VirtualLinkBitrateScalingAspectDeltas
        properties:
          aspect: traffic # of lan
          deltas:
            little: { bitrate_requirements: { root: 200, leaf: 20 } }
        targets: [lan]
    - lan_sizes:
        type: tosca.policies.nfv.VirtualLinkInstantiationLevels
        properties:
          levels:
            large: { bitrate_requirements: { root: 500, leaf: 50 } }
        targets: [lan]
