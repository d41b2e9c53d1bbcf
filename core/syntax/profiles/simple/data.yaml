# Data types that every version of the Simple Profile has (1.3, section 5.3).
data_types:
  tosca.datatypes.Root:
    metadata: { names: "Root" }
    description: The base of all complex data types.

  tosca.datatypes.Credential:
    derived_from: tosca.datatypes.Root
    metadata: { names: "Credential" }
    description: What is needed to log in to a resource.
    properties:
      protocol:
        type: string
        description: Protocol that the credential is for, such as ssh.
        required: false
      token_type:
        type: string
        description: What kind of secret the token is.
        default: password
      token:
        type: string
        description: The secret, or a reference to it.
      keys:
        type: map
        entry_schema: { type: string }
        description: Further keys that the protocol needs.
        required: false
      user:
        type: string
        description: Name or ID of the user.
        required: false

  # 5.3.8.4 and 5.3.9.4 leave it to each use which fields of the next two types are needed.
  tosca.datatypes.network.NetworkInfo:
    derived_from: tosca.datatypes.Root
    metadata: { names: "network.NetworkInfo NetworkInfo" }
    description: A network that a node is on.
    properties:
      network_name:
        type: string
        description: Name of the network.
        required: false
      network_id:
        type: string
        description: The provider's ID for the network.
        required: false
      addresses:
        type: list
        entry_schema: { type: string }
        description: IP addresses held on the network.
        required: false

  tosca.datatypes.network.PortInfo:
    derived_from: tosca.datatypes.Root
    metadata: { names: "network.PortInfo PortInfo" }
    description: A network port that a node has.
    properties:
      port_name:
        type: string
        description: Name of the port.
        required: false
      port_id:
        type: string
        description: The provider's ID for the port.
        required: false
      network_id:
        type: string
        description: ID of the network that the port is on.
        required: false
      mac_address:
        type: string
        description: MAC address of the port.
        required: false
      addresses:
        type: list
        entry_schema: { type: string }
        description: IP addresses of the port.
        required: false

  tosca.datatypes.network.PortDef:
    derived_from: integer
    metadata: { names: "network.PortDef PortDef" }
    description: A port number.
    constraints:
      - in_range: [1, 65535]

  tosca.datatypes.network.PortSpec:
    derived_from: tosca.datatypes.Root
    metadata: { names: "network.PortSpec PortSpec" }
    description: The protocol and ports of a connection.
    properties:
      protocol:
        type: string
        description: Protocol spoken on the port.
        default: tcp
        constraints:
          - valid_values: [udp, tcp, igmp]
      source:
        type: tosca.datatypes.network.PortDef
        description: Port at the source.
        required: false
      source_range:
        type: range
        description: Ports allowed at the source.
        required: false
        constraints:
          - in_range: [1, 65535]
      target:
        type: tosca.datatypes.network.PortDef
        description: Port at the target.
        required: false
      target_range:
        type: range
        description: Ports allowed at the target.
        required: false
        constraints:
          - in_range: [1, 65535]
