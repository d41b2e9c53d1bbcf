//! Puts operations under `operations`.

use toscope_syntax::keynames::DefinitionKind as Kind;
use toscope_yaml::patch::reshape::{Form, Pair};
use toscope_yaml::{Entry, Node};

use crate::upgrade::pass::{Pass, key_of, written, written_entries};
use crate::upgrade::sites::Site;

pub(super) fn run(pass: &Pass) {
    for site in pass.sites.iter().filter(|it| it.is_interface()) {
        // The draft of 2014 may have an operation in the place of an interface.
        if site.node.get("implementation").is_none() {
            nest(pass, site, site.node);
        }
    }
    // ETSI's descriptors say "nothing to do" in this way.
    for site in
        pass.sites_of(Kind::Operation).filter(|it| it.node.items().is_some_and(<[_]>::is_empty))
    {
        pass.replace(site.node, Form::Map(Vec::new()));
    }
}

fn nest(pass: &Pass, site: &Site, body: &Node) {
    let is_operation = |it: &Entry| pass.keynames(site).is_operation(key_of(it));
    let has_only_operations =
        |map: &Node| map.entries().is_some_and(|it| it.iter().all(is_operation));
    if !body.entries().unwrap_or_default().iter().any(is_operation) {
        return;
    } else if has_only_operations(body) && body.is_same(site.node) {
        // An anchor goes along, and so stands for the same operations as before.
        return pass.wrap(body, Form::entry("operations", Form::kept(body)));
    }
    let sources =
        |merge: &Entry| merge.value.items().map_or(vec![merge.value.clone()], <[_]>::to_vec);
    let moves = |it: &Entry| match it.is_merge() {
        true => sources(it).iter().all(has_only_operations),
        false => is_operation(it),
    };
    let entries = written_entries(body);
    let staying_merges = entries.iter().filter(|it| it.is_merge() && !moves(it));
    let merged: Vec<_> = staying_merges
        .flat_map(sources)
        .filter(|it| it.entries().unwrap_or_default().iter().any(is_operation))
        .collect();
    let Some(first) = entries.iter().position(|it| moves(it) || key_of(it) == "operations") else {
        return merged.iter().for_each(|it| nest(pass, site, written(it)));
    };
    // Its own `operations` would hide the merged ones, so those are written out.
    let own = |it: &&Entry| written(body).span().contains(it.key.span());
    let brought = body
        .entries()
        .unwrap_or_default()
        .iter()
        .filter(|it| !merged.is_empty() && is_operation(it) && !own(it));
    let mut operations = Pair::kept(brought);
    let mut others = Vec::new();
    for entry in entries {
        match key_of(entry) {
            "operations" => operations.extend(Pair::kept(written_entries(&entry.value))),
            _ if moves(entry) => operations.push(Pair::Kept(entry.clone())),
            _ => others.push(Pair::Kept(entry.clone())),
        }
    }
    if !entries.iter().any(moves) {
        return merged.iter().for_each(|it| nest(pass, site, written(it)));
    }
    others.insert(first, Pair::new("operations", Form::Map(operations)));
    pass.replace(body, Form::Map(others));
}
