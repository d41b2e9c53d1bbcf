# The types that the standard defines for its examples (1.3, section 9), and some tools build in.
# They fit over any version of the Simple Profile.
artifact_types:
  tosca.artifacts.Deployment.Image.VM.ISO:
    derived_from: tosca.artifacts.Deployment.Image.VM
    metadata: { names: "Deployment.Image.VM.ISO" }
    description: A disk image in ISO format.
    mime_type: application/octet-stream
    file_ext: [iso]

  tosca.artifacts.Deployment.Image.VM.QCOW2:
    derived_from: tosca.artifacts.Deployment.Image.VM
    metadata: { names: "Deployment.Image.VM.QCOW2" }
    description: A disk image in QCOW2 format.
    mime_type: application/octet-stream
    file_ext: [qcow2]

  # Normative in 1.3. It is repeated because earlier versions lack it, and the next two need it.
  tosca.artifacts.template:
    derived_from: tosca.artifacts.Root
    metadata: { names: "template" }
    description: A file whose blanks a template engine fills in.

  tosca.artifacts.template.Jinja2:
    derived_from: tosca.artifacts.template
    metadata: { names: "template.Jinja2 Template.Jinja2 template.jinja2" }
    description: A Jinja2 template.

  tosca.artifacts.template.Twig:
    derived_from: tosca.artifacts.template
    metadata: { names: "template.Twig Template.Twig" }
    description: A Twig template.

node_types:
  tosca.nodes.Database.MySQL:
    derived_from: tosca.nodes.Database
    metadata: { names: "Database.MySQL" }
    description: A MySQL database.
    requirements:
      - host:
          node: tosca.nodes.DBMS.MySQL

  # 9.3.2.2 makes root_password required, but the standard's workflow examples leave it out.
  tosca.nodes.DBMS.MySQL:
    derived_from: tosca.nodes.DBMS
    metadata: { names: "DBMS.MySQL" }
    description: A MySQL server.
    properties:
      port:
        type: integer
        description: Port that the server listens on.
        required: false
        default: 3306
    capabilities:
      host:
        valid_source_types: [tosca.nodes.Database.MySQL]

  tosca.nodes.WebServer.Apache:
    derived_from: tosca.nodes.WebServer
    metadata: { names: "WebServer.Apache" }
    description: The Apache HTTP server.

  # 9.3.4.2 makes these properties required, but the standard's examples leave them out.
  tosca.nodes.WebApplication.WordPress:
    derived_from: tosca.nodes.WebApplication
    metadata: { names: "WebApplication.WordPress" }
    description: A WordPress site.
    properties:
      admin_user:
        type: string
        description: Name of the site's administrator.
        required: false
      admin_password:
        type: string
        description: Password of the administrator.
        required: false
      db_host:
        type: string
        description: Host name of the database.
        required: false
    requirements:
      - database_endpoint:
          capability: tosca.capabilities.Endpoint.Database
          node: tosca.nodes.Database
          relationship: tosca.relationships.ConnectsTo

  tosca.nodes.WebServer.Nodejs:
    derived_from: tosca.nodes.WebServer
    metadata: { names: "WebServer.Nodejs" }
    description: A Node.js server.
    properties:
      github_url:
        type: string
        description: Repository that holds the application.
        required: false
        default: https://github.com/mmm/testnode.git
