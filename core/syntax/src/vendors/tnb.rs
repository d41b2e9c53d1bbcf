//! The descriptors of AWS Telco Network Builder.

use toscope_yaml::{Entry, Name};

use crate::dialect::{self, Dialect, Extension, Tolerance};
use crate::grammar::{Call, Fields, NamedEntry, Reader, SpecialForms, Template};
use crate::keynames::V2Status::Absent;
use crate::keynames::shapes::{TEXT, map};
use crate::keynames::{ALWAYS, DefinitionKind as Kind, Item, KeynameChange, NameKind, add, row};

pub static DIALECT: Dialect = Dialect {
    names: &["tnb_simple_yaml_1_0"],
    title: "AWS Telco Network Builder",
    extensions: &[&EXTENSION],
    primitives: &[
        ("String", "string"),
        ("Integer", "integer"),
        ("Boolean", "boolean"),
        ("List", "list"),
        ("string", "string"),
        ("integer", "integer"),
        ("boolean", "boolean"),
        ("list", "list"),
    ],
    tool_types: NODE_TYPES,
    hides_references: true,
    ..dialect::V1_3
};

const NODE_TYPES: &[&str] = &[
    "tosca.nodes.AWS.Artifacts.Helm",
    "tosca.nodes.AWS.Compute.EKS",
    "tosca.nodes.AWS.Compute.EKS.AuthRole",
    "tosca.nodes.AWS.Compute.EKSManagedNode",
    "tosca.nodes.AWS.Compute.EKSSelfManagedNode",
    "tosca.nodes.AWS.Compute.PlacementGroup",
    "tosca.nodes.AWS.Compute.UserData",
    "tosca.nodes.AWS.Deployment.VNFDeployment",
    "tosca.nodes.AWS.HookDefinition.Bash",
    "tosca.nodes.AWS.HookExecution",
    "tosca.nodes.AWS.NS",
    "tosca.nodes.AWS.Networking.ENI",
    "tosca.nodes.AWS.Networking.InternetGateway",
    "tosca.nodes.AWS.Networking.NATGateway",
    "tosca.nodes.AWS.Networking.Route",
    "tosca.nodes.AWS.Networking.RouteTable",
    "tosca.nodes.AWS.Networking.SecurityGroup",
    "tosca.nodes.AWS.Networking.SecurityGroupEgressRule",
    "tosca.nodes.AWS.Networking.SecurityGroupIngressRule",
    "tosca.nodes.AWS.Networking.Subnet",
    "tosca.nodes.AWS.Networking.VPC",
    "tosca.nodes.AWS.Resource.Import",
    "tosca.nodes.AWS.VNF",
];

static EXTENSION: Extension = Extension {
    keynames: KEYNAMES,
    tolerates: &[Tolerance::LooseCollections],
    hint_elsewhere: "only AWS Telco Network Builder has it",
};

#[rustfmt::skip]
const KEYNAMES: &[KeynameChange] = &[
    add(&[Kind::File], &[
        row("vnfds", ALWAYS, Absent, TEXT,
            "The function packages that the service uses, each with a `namespace`."),
    ]),
    add(&[Kind::Node], &[
        row("requirements", ALWAYS, Absent, map(NameKind::New, Item::Name(NameKind::NodeOrGroup)),
            "The nodes that it needs: for each requirement a name, or a list of names."),
        row("interfaces", ALWAYS, Absent, TEXT,
            "Under `Hook`, the nodes that run before and after it is created."),
    ]),
];

pub struct TnbForms;

impl SpecialForms for TnbForms {
    /// A requirement may list several targets, and a hook names a node as a requirement does.
    fn extend_template(&self, reader: &mut Reader, fields: &Fields, template: &mut Template) {
        let mut links = reader.map(fields.added("requirements"));
        for interface in reader.map(fields.added("interfaces")) {
            links.extend(reader.map(Some(interface.entry).filter(|it| !it.value.is_null())));
        }
        for NamedEntry { name, entry, .. } in links {
            for target in entry.value.items().unwrap_or(std::slice::from_ref(&entry.value)) {
                let is_outside = Name::of(target).is_some_and(|it| is_no_node(&name, &it));
                if !is_outside && Call::of(target, reader.dialect).is_none() {
                    let entry = &Entry { key: entry.key.clone(), value: target.clone() };
                    let named = NamedEntry { name: name.clone(), entry, siblings: &[] };
                    template.requirements.push(reader.requirement_assignment(named));
                }
            }
        }
    }
}

/// A label of Kubernetes, a function of another package, or the id of a group that exists already.
fn is_no_node(requirement: &str, target: &str) -> bool {
    requirement == "labels"
        || requirement == "vnfs" && target.contains('.')
        || requirement.contains("security_group") && target.starts_with("sg-")
}
