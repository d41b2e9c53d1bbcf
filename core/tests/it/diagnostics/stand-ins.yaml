# case: the built-in types are checked against, and one note names the release
imports:
  - etsi_nfv_sol001_common_types.yaml
    #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ info[built-in-import]: the types of ETSI SOL001 3.3.1 are built in
    #| hint: that is the oldest release that fits what is used; import by URL to choose another
  - ../Definitions/etsi_nfv_sol001_vnfd_types.yaml
topology_template:
  node_templates:
    disk:
      type: tosca.nodes.nfv.Vdu.VirtualBlockStorage
      properties:
        virtual_block_storage_data: { size_of_storage: 10, rdma_enabeld: true }
                                                       #^ error[wrong-value-type]: `size_of_storage` takes a size such as `4 GB`, but this is the number `10`
                                                       #| hint: it needs a unit; the units are `B`, `kB`, `KiB`, `MB`, `MiB`, `GB`, `GiB`, `TB` and `TiB`
                                                           #^^^^^^^^^^^ error[unknown-property]: `tosca.datatypes.nfv.VirtualBlockStorageData` has no property `rdma_enabeld`
                                                           #| hint: did you mean `rdma_enabled`?
                                                           #| fix: Change to `rdma_enabled`

# case: a URL names the release, and a type of a later one is told apart
imports:
  - https://forge.etsi.org/rep/nfv/SOL001/raw/v3.7.1/etsi_nfv_sol001_vnfd_types.yaml
    #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ info[built-in-import]: the types of ETSI SOL001 3.7.1 are built in
node_types:
  Chart: { derived_from: tosca.nodes.nfv.Mciop }
                         #^^^^^^^^^^^^^^^^^^^^ error[unknown-type]: there is no node type `tosca.nodes.nfv.Mciop`
                         #| hint: ETSI SOL001 has it in `4.2.1`, `4.3.1` and `4.4.1`

# case: so do a repository and a file's name, and two releases do not mix
repositories:
  etsi: https://forge.etsi.org/rep/nfv/SOL001/raw/v3.5.1
imports:
  - { file: etsi_nfv_sol001_vnfd_types.yaml, repository: etsi, namespace_prefix: etsi }
  - etsi_nfv_sol001_pnfd_2_8_1_types.yaml
    #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[built-in-import]: ETSI SOL001 2.8.1 differs from the release of another import, so 3.5.1 stands in
    #| hint: where the two differ, a problem may be false or may be missed
    #| hint: fetch or supply the file to check against it
node_types:
  Port: { derived_from: "etsi:tosca.nodes.nfv.VduSubCp" }

# case: a release that is not built in
imports:
  - https://forge.etsi.org/rep/nfv/SOL001/-/raw/v5.1.1/etsi_nfv_sol001_common_types.yaml
    #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[built-in-import]: ETSI SOL001 5.1.1 is not built in, so 4.4.1 stands in
    #| hint: where the two differ, a problem may be false or may be missed
    #| hint: fetch or supply the file to check against it
  - https://forge.etsi.org/rep/nfv/SOL001/-/raw/v5.1.1/etsi_nfv_sol001_vnfd_types.yaml
node_types:
  Chart: { derived_from: tosca.nodes.nfv.Mciop }

# case: a file at hand is used by the built-in ones, though nothing else imports it
imports:
  - etsi_nfv_sol001_pnfd_types.yaml
    #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ info[built-in-import]: the types of ETSI SOL001 3.6.1 are built in
    #| hint: the release follows from its other files, which are at hand
topology_template:
  node_templates:
    port: { type: tosca.nodes.nfv.PnfExtCp }
    #^^^ error[missing-property]: `port` lacks the required property `colour`
    #| hint: it takes a string
# file: etsi_nfv_sol001_common_types.yaml
metadata: { template_version: 3.6.1 }
node_types:
  tosca.nodes.nfv.Cp:
    derived_from: tosca.nodes.Root
    properties:
      colour: { type: string }

# case: a file at hand imports one that is not
imports:
  - etsi_nfv_sol001_vnfd_types.yaml
topology_template:
  node_templates:
    port: { type: tosca.nodes.nfv.VduCp }
    #^^^ error[missing-property]: `port` lacks the required property `layer_protocols`
    #| hint: it takes a list
# file: etsi_nfv_sol001_vnfd_types.yaml
metadata: { template_version: 2.8.1 }
imports:
  - etsi_nfv_sol001_common_types.yaml
    #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ info[built-in-import]: the types of ETSI SOL001 2.8.1 are built in
    #| hint: the release follows from its other files, which are at hand
node_types:
  tosca.nodes.nfv.VduCp: { derived_from: tosca.nodes.nfv.Cp }

# case: a copy that is loaded already serves for its URL
imports:
  - etsi/etsi_nfv_sol001_common_types.yaml
  - https://forge.etsi.org/rep/nfv/SOL001/raw/v3.3.1/etsi_nfv_sol001_common_types.yaml
    #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ info[built-in-import]: this file is not at hand, so `etsi/etsi_nfv_sol001_common_types.yaml` stands in
# file: etsi/etsi_nfv_sol001_common_types.yaml
metadata: { template_version: 3.3.1 }

# case: a library on the import path has its imports replaced too
topology_template:
  node_templates:
    port: { type: acme.Port }
    #^^^ error[missing-property]: `port` lacks the required property `layer_protocols`
    #| hint: it takes a list
# file: lib/acme.yaml
imports:
  - etsi_nfv_sol001_vnfd_types.yaml
    #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ info[built-in-import]: the types of ETSI SOL001 3.3.1 are built in
    #| hint: that is the oldest release that fits what is used; import by URL to choose another
node_types:
  acme.Port: { derived_from: tosca.nodes.nfv.Cp }

# case: all files of a release that defines one policy three times
tosca_definitions_version: tosca_simple_yaml_1_2
imports:
  - etsi_nfv_sol001_vnfd_types.yaml
    #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ info[built-in-import]: the types of ETSI SOL001 2.6.1 are built in
  - etsi_nfv_sol001_pnfd_types.yaml
  - https://forge.etsi.org/rep/nfv/SOL001/raw/v2.6.1/etsi_nfv_sol001_nsd_types.yaml
topology_template:
  node_templates:
    sap: { type: tosca.nodes.nfv.Sap, directives: [selectable] }
    port: { type: tosca.nodes.nfv.PnfExtCp, directives: [selectable] }
  policies:
    - open: { type: tosca.policies.nfv.SecurityGroupRule, targets: [sap, port] }

# case: a misspelt name of a file
imports:
  - etsi_nfv_sol001_vnfd_type.yaml
    #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[missing-import]: the imported file `etsi_nfv_sol001_vnfd_type.yaml` is missing
    #| hint: did you mean `etsi_nfv_sol001_vnfd_types.yaml`?
    #| fix: Change to `etsi_nfv_sol001_vnfd_types.yaml`

# case: a file in another case is not passed over
imports:
  - etsi_nfv_sol001_vnfd_types.yaml
    #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[missing-import]: the imported file `etsi_nfv_sol001_vnfd_types.yaml` is missing
    #| hint: `ETSI_NFV_SOL001_vnfd_types.yaml` differs only in case, which counts in an archive and on Linux
    #| fix: Change to `ETSI_NFV_SOL001_vnfd_types.yaml`
# file: ETSI_NFV_SOL001_vnfd_types.yaml
description: Nothing.

# case: a descriptor without imports is offered the one that serves all its types
node_types:
  Port: { derived_from: tosca.nodes.nfv.Cp }
                        #^^^^^^^^^^^^^^^^^ error[unknown-type]: there is no node type `tosca.nodes.nfv.Cp`
                        #| hint: it is a type of ETSI SOL001; import `etsi_nfv_sol001_vnfd_types.yaml`, which is built in
                        #| fix: Import `etsi_nfv_sol001_vnfd_types.yaml`
  Router: { derived_from: tosca.nodes.nfv.VNF }
                          #^^^^^^^^^^^^^^^^^^ error[unknown-type]: there is no node type `tosca.nodes.nfv.VNF`
                          #| hint: it is a type of ETSI SOL001; import `etsi_nfv_sol001_vnfd_types.yaml`, which is built in
                          #| fix: Import `etsi_nfv_sol001_vnfd_types.yaml`
  Old: { derived_from: tosca.nodes.nfv.VDU.Tacker }
                       #^^^^^^^^^^^^^^^^^^^^^^^^^ error[unknown-type]: there is no node type `tosca.nodes.nfv.VDU.Tacker`
                       #| hint: define it under `node_types`, or import the file that does

# case: so is one that imports another of the files
imports: [etsi_nfv_sol001_vnfd_types.yaml]
          #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ info[built-in-import]: the types of ETSI SOL001 3.3.1 are built in
          #| hint: that is the oldest release that fits what is used; import by URL to choose another
node_types:
  Service: { derived_from: tosca.nodes.nfv.NS }
                           #^^^^^^^^^^^^^^^^^ error[unknown-type]: there is no node type `tosca.nodes.nfv.NS`
                           #| hint: it is a type of ETSI SOL001; import `etsi_nfv_sol001_nsd_types.yaml`, which is built in
                           #| fix: Import `etsi_nfv_sol001_nsd_types.yaml`
