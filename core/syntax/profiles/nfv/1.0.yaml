# The types of `tosca_simple_profile_for_nfv_1_0` (draft 04), as ARIA and Puccini have them.
data_types:
  tosca.datatypes.nfv.L2AddressData:
    derived_from: tosca.datatypes.Root
    metadata: { names: "nfv.L2AddressData L2AddressData" }
    description: How a MAC address is given. The draft leaves it empty.

  tosca.datatypes.nfv.L3AddressData:
    derived_from: tosca.datatypes.Root
    metadata: { names: "nfv.L3AddressData L3AddressData" }
    description: How an IP address is given.
    properties:
      ip_address_assignment:
        type: boolean
        description: Whether the orchestrator picks the address.
      floating_ip_activated:
        type: boolean
        description: Whether a floating IP is used.
      ip_address_type:
        type: string
        description: Version of IP.
        required: false
        constraints:
          - valid_values: [ipv4, ipv6]
      number_of_ip_address:
        type: integer
        description: Fewest addresses to give.
        required: false

  tosca.datatypes.nfv.AddressData:
    derived_from: tosca.datatypes.Root
    metadata: { names: "nfv.AddressData AddressData" }
    description: An address of a connection point.
    properties:
      address_type:
        type: string
        description: Kind of address.
        constraints:
          - valid_values: [mac_address, ip_address]
      l2_address_data:
        type: tosca.datatypes.nfv.L2AddressData
        description: Details of a MAC address.
        required: false
      l3_address_data:
        type: tosca.datatypes.nfv.L3AddressData
        description: Details of an IP address.
        required: false

  tosca.datatypes.nfv.VirtualNetworkInterfaceRequirements:
    derived_from: tosca.datatypes.Root
    metadata: { names: "nfv.VirtualNetworkInterfaceRequirements VirtualNetworkInterfaceRequirements" }
    description: Something asked of a network interface.
    properties:
      name:
        type: string
        description: Name of the requirement.
        required: false
      description:
        type: string
        description: What the requirement is for.
        required: false
      support_mandatory:
        type: boolean
        description: Whether it must be met.
        required: false
      requirement:
        type: string
        description: What is asked, such as SR-IOV.

  tosca.datatypes.nfv.ConnectivityType:
    derived_from: tosca.datatypes.Root
    metadata: { names: "nfv.ConnectivityType ConnectivityType" }
    description: What a virtual link carries, and how.
    properties:
      layer_protocol:
        type: string
        description: Protocol that the link carries.
        constraints:
          - valid_values: [ethernet, mpls, odu2, ipv4, ipv6, pseudo_wire]
      flow_pattern:
        type: string
        description: "Shape of the link: line, tree or mesh."
        required: false

  tosca.datatypes.nfv.RequestedAdditionalCapability:
    derived_from: tosca.datatypes.Root
    metadata: { names: "nfv.RequestedAdditionalCapability RequestedAdditionalCapability" }
    description: An extra feature asked of the hardware.
    properties:
      request_additional_capability_name:
        type: string
        description: Name of the feature.
      support_mandatory:
        type: string
        description: Whether it must be there.
      min_requested_additional_capability_version:
        type: string
        description: Oldest version that will do.
        required: false
      preferred_requested_additional_capability_version:
        type: string
        description: Version that is wanted.
        required: false
      target_performance_parameters:
        type: map
        entry_schema: { type: string }
        description: Performance that it should reach.

  tosca.datatypes.nfv.VirtualMemory:
    derived_from: tosca.datatypes.Root
    metadata: { names: "nfv.VirtualMemory VirtualMemory" }
    description: The memory of a virtual machine.
    properties:
      virtual_mem_size:
        type: scalar-unit.size
        description: How much memory.
      virtual_mem_oversubscription_policy:
        type: string
        description: How far the memory may be overbooked.
        required: false
      numa_enabled:
        type: boolean
        description: Whether memory is kept near its CPUs.
        required: false

  tosca.datatypes.nfv.VirtualCpu:
    derived_from: tosca.datatypes.Root
    metadata: { names: "nfv.VirtualCpu VirtualCpu" }
    description: The processors of a virtual machine.
    properties:
      cpu_architecture:
        type: string
        description: Architecture, such as x86 or ARM.
        required: false
      num_virtual_cpu:
        type: integer
        description: How many virtual CPUs.
      virtual_cpu_clock:
        type: scalar-unit.frequency
        description: Lowest clock speed that will do.
        required: false
      virtual_cpu_oversubscription_policy:
        type: string
        description: How far the cores may be overbooked.
        required: false
      virtual_cpu_pinning:
        type: tosca.datatypes.nfv.VirtualCpuPinning
        description: How virtual CPUs are tied to real ones.
        required: false

  tosca.datatypes.nfv.VirtualCpuPinning:
    derived_from: tosca.datatypes.Root
    metadata: { names: "nfv.VirtualCpuPinning VirtualCpuPinning" }
    description: How virtual CPUs are tied to real ones.
    properties:
      cpu_pinning_policy:
        type: string
        description: Whether the ties are fixed.
        required: false
        constraints:
          - valid_values: [static, dynamic]
      cpu_pinning_map:
        type: map
        entry_schema: { type: string }
        description: The real core for each virtual one.
        required: false

  tosca.datatypes.nfv.VnfcConfigurableProperties:
    derived_from: tosca.datatypes.Root
    metadata: { names: "nfv.VnfcConfigurableProperties VnfcConfigurableProperties" }
    description: Settings of a component.
    properties:
      additional_vnfc_configurable_properties:
        type: map
        entry_schema: { type: string }
        description: The settings by name.
        required: false

artifact_types:
  tosca.artifacts.nfv.SwImage:
    derived_from: tosca.artifacts.Deployment.Image
    metadata: { names: "nfv.SwImage SwImage" }
    description: A software image for a virtual machine or disk.
    properties:
      name:
        type: string
        description: Name of the image.
      version:
        type: string
        description: Version of the image.
      checksum:
        type: string
        description: Checksum of the image file.
      container_format:
        type: string
        description: Format of the wrapper, such as bare.
      disk_format:
        type: string
        description: Format of the disk, such as qcow2.
      min_disk:
        type: scalar-unit.size
        description: Least disk space that it needs.
      min_ram:
        type: scalar-unit.size
        description: Least memory that it needs.
        required: false
      size:
        type: scalar-unit.size
        description: Size of the image.
      sw_image:
        type: string
        description: Path or URL of the image.
      operating_system:
        type: string
        description: Operating system in the image.
        required: false
      supported_virtualization_environments:
        type: list
        entry_schema: { type: string }
        description: Hypervisors that can run it.
        required: false

capability_types:
  tosca.capabilities.nfv.VirtualBindable:
    derived_from: tosca.capabilities.Node
    metadata: { names: "nfv.VirtualBindable VirtualBindable" }
    description: Can be given a connection point.

  tosca.capabilities.nfv.Metric:
    derived_from: tosca.capabilities.Endpoint
    metadata: { names: "nfv.Metric Metric" }
    description: Can be monitored.

  tosca.capabilities.nfv.VirtualCompute:
    derived_from: tosca.capabilities.Root
    metadata: { names: "nfv.VirtualCompute VirtualCompute" }
    description: Offers virtual processors and memory.
    properties:
      requested_additional_capabilities:
        type: map
        entry_schema: { type: tosca.datatypes.nfv.RequestedAdditionalCapability }
        description: Extra features asked of the hardware.
        required: false
      virtual_memory:
        type: tosca.datatypes.nfv.VirtualMemory
        description: The memory.
      virtual_cpu:
        type: tosca.datatypes.nfv.VirtualCpu
        description: The processors.

relationship_types:
  tosca.relationships.nfv.VirtualBindsTo:
    derived_from: tosca.relationships.DependsOn
    metadata: { names: "nfv.VirtualBindsTo VirtualBindsTo" }
    description: A connection point belongs to a deployment unit.
    valid_target_types: [tosca.capabilities.nfv.VirtualBindable]

  tosca.relationships.nfv.Monitor:
    derived_from: tosca.relationships.ConnectsTo
    metadata: { names: "nfv.Monitor Monitor" }
    description: The source watches a metric of the target.
    valid_target_types: [tosca.capabilities.nfv.Metric]

node_types:
  tosca.nodes.nfv.VDU.Compute:
    derived_from: tosca.nodes.Compute
    metadata: { names: "nfv.VDU.Compute VDU.Compute" }
    description: The virtual machine of a deployment unit.
    properties:
      name:
        type: string
        description: Name of the unit.
      description:
        type: string
        description: What the unit is for.
      boot_order:
        type: list
        entry_schema: { type: string }
        description: Disks to boot from, in order.
        required: false
      nfvi_constraints:
        type: list
        entry_schema: { type: string }
        description: What it asks of the infrastructure.
        required: false
      configurable_properties:
        type: map
        entry_schema: { type: tosca.datatypes.nfv.VnfcConfigurableProperties }
        description: Settings of the components made from it.
    capabilities:
      virtual_compute: tosca.capabilities.nfv.VirtualCompute
      virtual_binding: tosca.capabilities.nfv.VirtualBindable
      monitoring_parameter: tosca.capabilities.nfv.Metric

  tosca.nodes.nfv.VDU.VirtualStorage:
    derived_from: tosca.nodes.Root
    metadata: { names: "nfv.VDU.VirtualStorage VDU.VirtualStorage" }
    description: The storage of a deployment unit.
    properties:
      type_of_storage:
        type: string
        description: Kind of storage, such as volume or object.
      size_of_storage:
        type: scalar-unit.size
        description: How much storage.
      rdma_enabled:
        type: boolean
        description: Whether it supports RDMA.
        required: false

  tosca.nodes.nfv.Cpd:
    derived_from: tosca.nodes.Root
    metadata: { names: "nfv.Cpd Cpd" }
    description: A connection point.
    properties:
      layer_protocol:
        type: string
        description: Protocol that the point speaks.
        required: false
        constraints:
          - valid_values: [ethernet, mpls, odu2, ipv4, ipv6, pseudo_wire]
      role:
        type: string
        description: Its place in a tree-shaped link.
        required: false
        constraints:
          - valid_values: [root, leaf]
      description:
        type: string
        description: What the point is for.
        required: false
      address_data:
        type: list
        entry_schema: { type: tosca.datatypes.nfv.AddressData }
        description: Addresses to give it.
        required: false

  tosca.nodes.nfv.VduCpd:
    derived_from: tosca.nodes.nfv.Cpd
    metadata: { names: "nfv.VduCpd VduCpd" }
    description: A connection point of a deployment unit.
    properties:
      bitrate_requirement:
        type: integer
        description: Bit rate that it needs.
        required: false
      virtual_network_interface_requirements:
        type: list
        entry_schema: { type: tosca.datatypes.nfv.VirtualNetworkInterfaceRequirements }
        description: What it asks of its network interface.
        required: false
    requirements:
      - virtual_binding:
          capability: tosca.capabilities.nfv.VirtualBindable
          node: tosca.nodes.nfv.VDU.Compute
          relationship: tosca.relationships.nfv.VirtualBindsTo

  tosca.nodes.nfv.VnfVirtualLinkDesc:
    derived_from: tosca.nodes.Root
    metadata: { names: "nfv.VnfVirtualLinkDesc VnfVirtualLinkDesc" }
    description: A virtual link inside a network function.
    properties:
      connectivity_type:
        type: tosca.datatypes.nfv.ConnectivityType
        description: What the link carries, and how.
      description:
        type: string
        description: What the link is for.
        required: false
      test_access:
        type: string
        description: How the link can be tested, such as by passive monitoring.
        required: false
