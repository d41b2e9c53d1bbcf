//! Chooses the family of a node: by inheritance, or by name where the types tell nothing.

use super::NodeFamily::{self, *};
use crate::grammar::TypeKind;
use crate::types::{TypeId, Types, short_name};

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

const BY_WORD: [(NodeFamily, &[&str]); 8] = [
    (LoadBalancer, &["loadbalancer", "balancer", "lb", "ingress", "gateway", "proxy"]),
    (
        Database,
        &["database", "db", "table", "sql", "mysql", "postgres", "postgresql", "mongo", "redis"],
    ),
    (Storage, &["storage", "volume", "bucket", "disk", "datastore"]),
    (
        Network,
        &["network", "subnet", "port", "router", "link", "cp", "vl", "ip", "vpc", "firewall"],
    ),
    (Container, &["container", "docker", "pod", "kubernetes", "k8s", "cluster"]),
    (Application, &["application", "app", "function", "website", "vnf", "api"]),
    (Software, &["software", "dbms", "webserver", "runtime", "service", "agent", "component"]),
    (Compute, &["compute", "server", "vm", "vdu", "host", "machine", "instance"]),
];

/// `written` is the name of the type, which is all there is to go by when the type is unknown.
pub(crate) fn family(types: &Types, ty: TypeId, written: &str) -> NodeFamily {
    let inherited = BY_ANCESTOR.iter().find(|(name, _)| types.is_a(ty, TypeKind::Node, name));
    let names =
        || [written].into_iter().chain(types.lineage(ty).take(32).map(|ty| types[ty].name()));
    inherited.map(|(_, family)| *family).or_else(|| names().find_map(by_name)).unwrap_or(Other)
}

fn by_name(name: &str) -> Option<NodeFamily> {
    let name = short_name(name);
    let of_word = |word: &str| {
        BY_WORD
            .iter()
            .find(|(_, words)| words.iter().any(|it| it.eq_ignore_ascii_case(word)))
            .map(|it| it.0)
    };
    // The last word of a name says what it is: a `DatabaseVolume` is a volume.
    let mut end = name.len();
    let starts = name.char_indices().rev().filter(|&(at, c)| {
        let before = name[..at].chars().next_back();
        before.is_none_or(|before| {
            !before.is_alphanumeric() || c.is_uppercase() && before.is_lowercase()
        })
    });
    let mut words = starts.map(|(at, _)| {
        name[at..std::mem::replace(&mut end, at)].trim_end_matches(|c: char| !c.is_alphanumeric())
    });
    of_word(name).or_else(|| words.find_map(of_word))
}
