# Artifact types that every version of the Simple Profile has (1.3, section 5.4).
artifact_types:
  tosca.artifacts.Root:
    metadata: { names: "Root" }
    description: The base of all artifact types.

  tosca.artifacts.File:
    derived_from: tosca.artifacts.Root
    metadata: { names: "File" }
    description: A plain file that gets no special handling.

  tosca.artifacts.Deployment:
    derived_from: tosca.artifacts.Root
    metadata: { names: "Deployment" }
    description: A package from which a node is installed.

  tosca.artifacts.Deployment.Image:
    derived_from: tosca.artifacts.Deployment
    metadata: { names: "Deployment.Image" }
    description: An image with its software already installed.

  tosca.artifacts.Deployment.Image.VM:
    derived_from: tosca.artifacts.Deployment.Image
    metadata: { names: "Deployment.Image.VM" }
    description: An image of a virtual machine.

  tosca.artifacts.Implementation:
    derived_from: tosca.artifacts.Root
    metadata: { names: "Implementation" }
    description: Code that carries out an operation.

  tosca.artifacts.Implementation.Bash:
    derived_from: tosca.artifacts.Implementation
    metadata: { names: "Implementation.Bash Bash" }
    description: A Bash script.
    mime_type: application/x-sh
    file_ext: [sh]

  tosca.artifacts.Implementation.Python:
    derived_from: tosca.artifacts.Implementation
    metadata: { names: "Implementation.Python Python" }
    description: A Python script.
    mime_type: application/x-python
    file_ext: [py]
