tosca_definitions_version: tosca_simple_yaml_1_3

description: Two machines, of which one may fail.

imports:
  - ../types.yaml

topology_template:
  substitution_mappings:
    node_type: example.SessionGateway
    substitution_filter:
      properties:
        - flavour_id: { equal: ha }
    requirements:
      public: [active_ext, virtual_link]
      oam: [active_mgmt, virtual_link]

  node_templates:
    gateway:
      type: example.SessionGateway
      properties:
        flavour_id: ha
        flavour_description: Two machines, of which one may fail.

    active:
      type: tosca.nodes.nfv.Vdu.Compute
      properties:
        name: active
        description: Handles all sessions.
        vdu_profile:
          min_number_of_instances: 1
          max_number_of_instances: 1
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
            virtual_cpu: { num_virtual_cpu: 8 }
            virtual_memory: { virtual_mem_size: 16 GB }
      requirements:
        - virtual_storage: active_disk

    standby:
      type: tosca.nodes.nfv.Vdu.Compute
      properties:
        name: standby
        description: Takes over if the other fails.
        vdu_profile:
          min_number_of_instances: 1
          max_number_of_instances: 1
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
            virtual_cpu: { num_virtual_cpu: 8 }
            virtual_memory: { virtual_mem_size: 16 GB }
      requirements:
        - virtual_storage: standby_disk

    active_disk:
      type: tosca.nodes.nfv.Vdu.VirtualBlockStorage
      properties:
        virtual_block_storage_data: { size_of_storage: 100 GB }

    standby_disk:
      type: tosca.nodes.nfv.Vdu.VirtualBlockStorage
      properties:
        virtual_block_storage_data: { size_of_storage: 100 GB }

    active_ext:
      type: tosca.nodes.nfv.VduCp
      properties: { layer_protocols: [ipv4] }
      requirements:
        - virtual_binding: active

    active_mgmt:
      type: tosca.nodes.nfv.VduCp
      properties: { layer_protocols: [ipv4] }
      requirements:
        - virtual_binding: active

    active_sync:
      type: tosca.nodes.nfv.VduCp
      properties: { layer_protocols: [ipv4] }
      requirements:
        - virtual_binding: active
        - virtual_link: sync_net

    standby_sync:
      type: tosca.nodes.nfv.VduCp
      properties: { layer_protocols: [ipv4] }
      requirements:
        - virtual_binding: standby
        - virtual_link: sync_net

    sync_net:
      type: tosca.nodes.nfv.VnfVirtualLink
      properties:
        connectivity_type: { layer_protocols: [ipv4] }
        vl_profile:
          min_bitrate_requirements: { root: 100000000 }
          max_bitrate_requirements: { root: 1000000000 }
          virtual_link_protocol_data:
            - associated_layer_protocol: ipv4
              l3_protocol_data:
                ip_version: ipv4
                cidr: 10.0.3.0/29

  policies:
    - apart:
        type: tosca.policies.nfv.AntiAffinityRule
        properties: { scope: nfvi_node }
        targets: [active, standby]
