//! The keynames that have another name in 2.0.

use toscope_base::TypeKind;
use toscope_syntax::grammar::clause;
use toscope_syntax::keynames::{DefinitionKind as Kind, V2Status};
use toscope_yaml::patch::reshape::Form;
use toscope_yaml::{Entry, Node};

use crate::upgrade::pass::{Pass, key_of};

pub(super) fn run(pass: &Pass) {
    for site in &pass.sites {
        let keynames = pass.keynames(site);
        for entry in site.entries() {
            let new = match (site.kind, key_of(entry), keynames.history(key_of(entry))) {
                (_, _, Some((_, V2Status::Renamed(new)))) => new,
                (_, _, Some((_, V2Status::Reshaped))) if is_one_clause(pass, entry) => "validation",
                (Kind::Workflow, "preconditions", _) if entry.value.entries().is_some() => {
                    "precondition"
                }
                (Kind::Node, "instance_count", _) => "count",
                (Kind::Artifact, "version", _) => "artifact_version",
                (Kind::Type(TypeKind::Group), "targets", _) => "members",
                _ => continue,
            };
            if site.node.get(new).is_none() {
                pass.respell(&entry.key, new);
            }
        }
    }
}

/// Joins a list of clauses, if it is still that.
fn is_one_clause(pass: &Pass, Entry { value, .. }: &Entry) -> bool {
    let Some(items) = value.items() else { return value.entries().is_some() };
    let is_shared = |it: &Node| it.anchor().is_some() || it.alias_target().is_some();
    let parts =
        |item: &Node| match item.get("$and").and_then(Node::items).filter(|_| !is_shared(item)) {
            Some(inner) => inner.iter().map(Form::kept).collect(),
            None => vec![Form::kept(item)],
        };
    let all: Vec<_> = items.iter().flat_map(parts).collect();
    // A value has room for one anchor.
    let joined = match items {
        [only] if is_shared(only) && is_shared(value) => Some(Form::entry("$and", Form::List(all))),
        _ => clause::joined("and", all),
    };
    joined.into_iter().for_each(|it| pass.replace(value, it));
    false
}
