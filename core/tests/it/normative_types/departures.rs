//! Where the built-in types knowingly differ from the OASIS profiles, and why.

pub struct Departure {
    pub versions: &'static [&'static str],
    /// Sections are those of the 1.3 standard.
    pub reason: &'static str,
    /// The path of each fact, and our value for it in YAML.
    pub ours: &'static [(&'static str, &'static str)],
}

const ALL: &[&str] = &["1.0", "1.1", "1.2", "1.3"];

pub const DEPARTURES: &[Departure] = &[
    Departure {
        versions: ALL,
        reason: "5.3.8.4 and 5.3.9.4 leave it to each use which fields are needed",
        ours: &[
            ("tosca.datatypes.network.NetworkInfo properties network_name required", "false"),
            ("tosca.datatypes.network.NetworkInfo properties network_id required", "false"),
            ("tosca.datatypes.network.NetworkInfo properties addresses required", "false"),
            ("tosca.datatypes.network.PortInfo properties port_name required", "false"),
            ("tosca.datatypes.network.PortInfo properties port_id required", "false"),
            ("tosca.datatypes.network.PortInfo properties network_id required", "false"),
            ("tosca.datatypes.network.PortInfo properties mac_address required", "false"),
            ("tosca.datatypes.network.PortInfo properties addresses required", "false"),
        ],
    },
    Departure {
        versions: ALL,
        reason: "5.5.13.1 gives no default, and 1 may lie outside the range that it demands",
        ours: &[("tosca.capabilities.Scalable properties default_instances default", "null")],
    },
    Departure {
        versions: ALL,
        reason: "5.7.5.2 lists the attribute",
        ours: &[("tosca.relationships.AttachesTo attributes", "device: { type: string }")],
    },
    Departure {
        versions: ALL,
        reason: "5.8.5.4.1 says when the operation runs",
        ours: &[("tosca.interfaces.relationship.Configure remove_source", "{}")],
    },
    Departure {
        versions: &["1.0", "1.1"],
        reason: "5.9.11.4 asks for no size when there is a volume_id",
        ours: &[("tosca.nodes.BlockStorage properties size required", "false")],
    },
    Departure {
        versions: &["1.2"],
        reason: "5.9.11 gives this as the full name; OASIS names a type that its 1.2 lacks",
        ours: &[(
            "tosca.nodes.Compute requirements local_storage node",
            "tosca.nodes.Storage.BlockStorage",
        )],
    },
    Departure {
        versions: &["1.2", "1.3"],
        reason: "the inherited type of 5.9.9.2, written out",
        ours: &[("tosca.nodes.Storage.BlockStorage properties size type", "scalar-unit.size")],
    },
    Departure {
        versions: &["1.2", "1.3"],
        reason: "9.3.6.2 narrows it to a child of Container that is no child of Compute",
        ours: &[(
            "tosca.nodes.Container.Application requirements host capability",
            "tosca.capabilities.Container",
        )],
    },
    Departure {
        versions: &["1.3"],
        reason: "5.9.9.1 lists it as optional",
        ours: &[("tosca.nodes.Abstract.Storage properties size required", "false")],
    },
    Departure {
        versions: &["2.0"],
        reason: "optional as in our 1.3, so that a template that moves to 2.0 gains no error",
        ours: &[
            ("data_types:NetworkInfo properties network_name required", "false"),
            ("data_types:NetworkInfo properties network_id required", "false"),
            ("data_types:NetworkInfo properties addresses required", "false"),
            ("data_types:PortInfo properties port_name required", "false"),
            ("data_types:PortInfo properties port_id required", "false"),
            ("data_types:PortInfo properties network_id required", "false"),
            ("data_types:PortInfo properties mac_address required", "false"),
            ("data_types:PortInfo properties addresses required", "false"),
            ("node_types:Database properties port required", "false"),
            ("node_types:Abstract.Storage properties size required", "false"),
            ("node_types:Storage.ObjectStorage properties maxsize required", "false"),
        ],
    },
];
