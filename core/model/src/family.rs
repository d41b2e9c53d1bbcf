//! Chooses the family of a node: by inheritance, or by name where the types tell nothing.

use serde::{Deserialize, Serialize};
use toscope_base::TypeKind;

use crate::types::{TypeId, Types, short_name};
use NodeFamily::*;

/// What sort of thing a node or a type is. It chooses the icon and the colour.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum NodeFamily {
    Compute,
    Storage,
    Network,
    Database,
    Software,
    Application,
    Container,
    LoadBalancer,
    Vnf,
    Vdu,
    ConnectionPoint,
    VirtualLink,
    #[default]
    Other,
    Data,
    Artifact,
    Capability,
    Interface,
    Relationship,
    Group,
    Policy,
    Wave,
    Cycle,
}

/// Built-in types, each before those that it derives from.
const BY_ANCESTOR: [(&str, NodeFamily); 14] = [
    ("LoadBalancer", LoadBalancer),
    ("Database", Database),
    ("Container.Runtime", Container),
    ("Container.Application", Container),
    ("WebApplication", Application),
    ("SoftwareComponent", Software),
    ("Compute", Compute),
    ("Abstract.Compute", Compute),
    ("BlockStorage", Storage),
    ("ObjectStorage", Storage),
    ("Abstract.Storage", Storage),
    ("Network", Network),
    ("Port", Network),
    ("DBMS", Software),
];

/// ETSI's types come from the user's own files, so they are known by their names.
const BY_NFV_WORD: [(NodeFamily, &[&str]); 5] = [
    (Storage, &["storage"]),
    (ConnectionPoint, &["cp", "cpd", "sap"]),
    (VirtualLink, &["link", "vl", "vld"]),
    (Vdu, &["vdu"]),
    (Vnf, &["vnf", "vnfd", "pnf", "ns"]),
];

/// The ends of Cloudify's names whose last word would mislead, or say nothing.
const BY_CLOUDIFY_NAME: [(NodeFamily, &[&str]); 6] = [
    (Software, &["ApplicationServer", "MessageBusServer", "WebServer", "DBMS"]),
    (Database, &["rds.Instance", "rds.InstanceReadReplica"]),
    (Storage, &["FileSystem", "StorageAccount"]),
    (Network, &["SecurityGroup", "SecurityGroupRule", "Route", "RouteTable", "Interface"]),
    (Network, &["InternetGateway", "NATGateway", "VPNGateway", "CustomerGateway"]),
    (Compute, &["Instances", "SpotInstances", "Compute"]),
];

const BY_WORD: [(NodeFamily, &[&str]); 12] = [
    (LoadBalancer, &["loadbalancer", "balancer", "lb", "ingress", "gateway", "proxy"]),
    (
        Database,
        &["database", "db", "table", "sql", "mysql", "postgres", "postgresql", "mongo", "redis"],
    ),
    (Storage, &["storage", "volume", "bucket", "disk", "datastore"]),
    (Network, &["network", "subnet", "port", "router", "link", "ip", "vpc", "firewall"]),
    (Container, &["container", "docker", "pod", "kubernetes", "k8s", "kube", "cluster"]),
    (Application, &["application", "app", "function", "lambda", "pipeline", "website", "api"]),
    (Software, &["software", "dbms", "webserver", "runtime", "service", "agent", "component"]),
    (Compute, &["compute", "server", "vm", "host", "machine", "instance"]),
    (Vnf, &["vnf", "cnf", "pnf"]),
    (Vdu, &["vdu"]),
    (ConnectionPoint, &["cp"]),
    (VirtualLink, &["vl"]),
];

/// No profile derives further than this, and a file that does must not take quadratic time.
pub(crate) const MAX_ANCESTORS: usize = 32;

/// `written` is the name of the type, which is all there is to go by when the type is unknown.
pub fn family(types: &Types, ty: TypeId, written: &str) -> NodeFamily {
    let is_shallow = types.ancestors(ty).nth(MAX_ANCESTORS).is_none();
    let inherited =
        || BY_ANCESTOR.iter().find(|(name, _)| is_shallow && types.is_a(ty, TypeKind::Node, name));
    (names(types, ty, written).find_map(by_nfv_name))
        .or_else(|| names(types, ty, written).find_map(by_cloudify_name))
        .or_else(|| inherited().map(|(_, family)| *family))
        .or_else(|| names(types, ty, written).find_map(by_name))
        .unwrap_or(Other)
}

impl NodeFamily {
    /// That of types of a kind. Node types each have their own; see [`family`].
    pub fn of_kind(kind: TypeKind) -> Self {
        match kind {
            TypeKind::Node => Other,
            TypeKind::Data => Data,
            TypeKind::Artifact => Artifact,
            TypeKind::Capability => Capability,
            TypeKind::Interface => Interface,
            TypeKind::Relationship => Relationship,
            TypeKind::Group => Group,
            TypeKind::Policy => Policy,
        }
    }
}

/// The names that may tell a type's family: as it is written, then its own and its ancestors'.
pub fn names<'a>(types: &'a Types, ty: TypeId, written: &'a str) -> impl Iterator<Item = &'a str> {
    [written].into_iter().chain(types.ancestors(ty).take(MAX_ANCESTORS).map(|ty| types[ty].name()))
}

fn by_nfv_name(name: &str) -> Option<NodeFamily> {
    let (_, rest) = name.split_once("tosca.nodes.nfv.")?;
    words(rest).find_map(|word| listed(&BY_NFV_WORD, word))
}

fn by_cloudify_name(name: &str) -> Option<NodeFamily> {
    let rest = name.strip_prefix("cloudify.").or(name.strip_prefix("nativeedge."))?;
    let mut ends = rest.match_indices('.').map(|(dot, _)| &rest[dot + 1..]);
    ends.find_map(|end| listed(&BY_CLOUDIFY_NAME, end)).or_else(|| by_name(name))
}

fn by_name(name: &str) -> Option<NodeFamily> {
    let name = short_name(name);
    listed(&BY_WORD, name).or_else(|| words(name).find_map(|word| listed(&BY_WORD, word)))
}

fn listed(table: &[(NodeFamily, &[&str])], word: &str) -> Option<NodeFamily> {
    let row = table.iter().find(|(_, words)| words.iter().any(|it| it.eq_ignore_ascii_case(word)));
    row.map(|(family, _)| *family)
}

/// From the last to the first, since the last says what it is: a `DatabaseVolume` is a volume.
fn words(name: &str) -> impl Iterator<Item = &str> {
    let mut end = name.len();
    let starts = name.char_indices().rev().filter(|&(at, c)| {
        let before = name[..at].chars().next_back();
        before.is_none_or(|before| {
            !before.is_alphanumeric() || c.is_uppercase() && before.is_lowercase()
        })
    });
    starts.map(move |(at, _)| {
        name[at..std::mem::replace(&mut end, at)].trim_end_matches(|c: char| !c.is_alphanumeric())
    })
}
