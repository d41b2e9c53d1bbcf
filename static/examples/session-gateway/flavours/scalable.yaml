tosca_definitions_version: tosca_simple_yaml_1_3

description: Workers are added as the load grows.

imports:
  - ../types.yaml

topology_template:
  # The filter names the flavour. The requirements
  # are its external connection points.
  substitution_mappings:
    node_type: example.SessionGateway
    substitution_filter:
      properties:
        - flavour_id: { equal: scalable }
    requirements:
      public: [balancer_ext, virtual_link]
      oam: [store_mgmt, virtual_link]

  node_templates:
    gateway:
      type: example.SessionGateway
      properties:
        flavour_id: scalable
        flavour_description: Workers are added as the load grows.

    # A VDU is a virtual machine, of which there may
    # be several instances.
    balancer:
      type: tosca.nodes.nfv.Vdu.Compute
      properties:
        name: balancer
        description: Spreads the traffic over the workers.
        vdu_profile:
          min_number_of_instances: 1
          max_number_of_instances: 1
      capabilities:
        virtual_compute:
          properties:
            virtual_cpu: { num_virtual_cpu: 2 }
            virtual_memory: { virtual_mem_size: 4 GB }

    worker:
      type: tosca.nodes.nfv.Vdu.Compute
      properties:
        name: worker
        description: Handles sessions.
        vdu_profile:
          min_number_of_instances: 2
          max_number_of_instances: 12
      artifacts:
        sw_image:
          type: tosca.artifacts.nfv.SwImage
          file: https://images.example.com/gateway.qcow2
          properties:
            name: gateway
            version: 2.4.0
            checksum:
              algorithm: sha-256
              hash: 4ea5ee68fea05586106890ded5733820bb77d919cda27bc4b8139b7cd33b8889
            container_format: bare
            disk_format: qcow2
            min_disk: 4 GB
            size: 900 MB
      capabilities:
        virtual_compute:
          properties:
            virtual_cpu: { num_virtual_cpu: 4 }
            virtual_memory: { virtual_mem_size: 8 GB }
      requirements:
        - virtual_storage: scratch

    store:
      type: tosca.nodes.nfv.Vdu.Compute
      properties:
        name: store
        description: Keeps the state of each session.
        vdu_profile:
          min_number_of_instances: 2
          max_number_of_instances: 2
      capabilities:
        virtual_compute:
          properties:
            virtual_cpu: { num_virtual_cpu: 4 }
            virtual_memory: { virtual_mem_size: 12 GB }
      requirements:
        - virtual_storage: sessions

    scratch:
      type: tosca.nodes.nfv.Vdu.VirtualBlockStorage
      properties:
        virtual_block_storage_data: { size_of_storage: 40 GB }

    sessions:
      type: tosca.nodes.nfv.Vdu.VirtualBlockStorage
      properties:
        virtual_block_storage_data: { size_of_storage: 100 GB }

    # A connection point is a port of a VDU.
    balancer_ext:
      type: tosca.nodes.nfv.VduCp
      properties: { layer_protocols: [ipv4] }
      requirements:
        - virtual_binding: balancer

    balancer_data:
      type: tosca.nodes.nfv.VduCp
      properties: { layer_protocols: [ipv4] }
      requirements:
        - virtual_binding: balancer
        - virtual_link: data_net

    balancer_ctl:
      type: tosca.nodes.nfv.VduCp
      properties: { layer_protocols: [ipv4] }
      requirements:
        - virtual_binding: balancer
        - virtual_link: control_net

    worker_data:
      type: tosca.nodes.nfv.VduCp
      properties: { layer_protocols: [ipv4] }
      requirements:
        - virtual_binding: worker
        - virtual_link: data_net

    worker_ctl:
      type: tosca.nodes.nfv.VduCp
      properties: { layer_protocols: [ipv4] }
      requirements:
        - virtual_binding: worker
        - virtual_link: control_net

    store_ctl:
      type: tosca.nodes.nfv.VduCp
      properties: { layer_protocols: [ipv4] }
      requirements:
        - virtual_binding: store
        - virtual_link: control_net

    store_mgmt:
      type: tosca.nodes.nfv.VduCp
      properties: { layer_protocols: [ipv4] }
      requirements:
        - virtual_binding: store

    # A virtual link is a network inside the VNF.
    data_net:
      type: tosca.nodes.nfv.VnfVirtualLink
      properties:
        connectivity_type: { layer_protocols: [ipv4] }
        vl_profile:
          min_bitrate_requirements: { root: 1000000000 }
          max_bitrate_requirements: { root: 10000000000 }
          virtual_link_protocol_data:
            - associated_layer_protocol: ipv4
              l3_protocol_data:
                ip_version: ipv4
                cidr: 10.0.1.0/24

    control_net:
      type: tosca.nodes.nfv.VnfVirtualLink
      properties:
        connectivity_type: { layer_protocols: [ipv4] }
        vl_profile:
          min_bitrate_requirements: { root: 10000000 }
          max_bitrate_requirements: { root: 100000000 }
          virtual_link_protocol_data:
            - associated_layer_protocol: ipv4
              l3_protocol_data:
                ip_version: ipv4
                cidr: 10.0.2.0/24

  policies:
    # Five steps of two workers each lead from 2 to
    # 12. Make it six, and see what toscope says.
    - aspects:
        type: tosca.policies.nfv.ScalingAspects
        properties:
          aspects:
            traffic:
              name: traffic
              description: The number of sessions.
              max_scale_level: 5
              step_deltas: [pair]

    - worker_start:
        type: tosca.policies.nfv.VduInitialDelta
        properties:
          initial_delta: { number_of_instances: 2 }
        targets: [worker]

    - worker_steps:
        type: tosca.policies.nfv.VduScalingAspectDeltas
        properties:
          aspect: traffic
          deltas:
            pair: { number_of_instances: 2 }
        targets: [worker]

    # The sizes that the VNF can start in.
    - levels:
        type: tosca.policies.nfv.InstantiationLevels
        properties:
          default_level: small
          levels:
            small:
              description: For a town.
              scale_info:
                traffic: { scale_level: 0 }
            large:
              description: For a region.
              scale_info:
                traffic: { scale_level: 3 }

    - worker_levels:
        type: tosca.policies.nfv.VduInstantiationLevels
        properties:
          levels:
            small: { number_of_instances: 2 }
            large: { number_of_instances: 8 }
        targets: [worker]
