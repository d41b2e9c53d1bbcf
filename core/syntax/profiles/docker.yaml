# Three examples of the standard (1.3, section 9) that OpenStack's tosca-parser has built in.
# Templates for the tools that are built on it use them without an import.
artifact_types:
  tosca.artifacts.Deployment.Image.Container.Docker:
    derived_from: tosca.artifacts.Deployment.Image
    metadata: { names: "Deployment.Image.Container.Docker", normative: "false" }
    description: A Docker image.

capability_types:
  tosca.capabilities.Container.Docker:
    derived_from: tosca.capabilities.Container
    metadata: { names: "Container.Docker", normative: "false" }
    description: Runs Docker containers.
    properties:
      version:
        type: list
        entry_schema: { type: version }
        description: Versions of Docker that are supported.
        required: false
      publish_all:
        type: boolean
        description: Whether to publish every port that the image exposes.
        required: false
        default: false
      publish_ports:
        type: list
        entry_schema: { type: tosca.datatypes.network.PortSpec }
        description: Container ports to publish on the host.
        required: false
      expose_ports:
        type: list
        entry_schema: { type: tosca.datatypes.network.PortSpec }
        description: Ports to open to other containers only.
        required: false
      volumes:
        type: list
        entry_schema: { type: string }
        description: Host folders that the container may use.
        required: false
      host_id:
        type: string
        description: An existing host to run on.
        required: false
      volume_id:
        type: string
        description: An existing volume to mount.
        required: false

node_types:
  # Section 9.3.6 asks for a host with the Docker capability, which no normative type has.
  # tosca-parser does not hold a host to that: its own sample uses a plain Container.Runtime, and
  # INDIGO's runtime has the capability without being one.
  tosca.nodes.Container.Application.Docker:
    derived_from: tosca.nodes.Container.Application
    metadata: { names: "Container.Application.Docker", normative: "false" }
    description: An application in a Docker container.
    requirements:
      - host:
          capability: tosca.capabilities.Container
          node: tosca.nodes.Root
          relationship: tosca.relationships.HostedOn
