//! The words of the drafts and of Alien4Cloud for what the standard has too.

use toscope_syntax::keynames::DefinitionKind as Kind;
use toscope_yaml::Entry;
use toscope_yaml::patch::reshape::{Form, Pair};

use crate::upgrade::pass::{Pass, key_of, written_entries};
use crate::upgrade::sites::Site;

pub(super) fn run(pass: &Pass) {
    for site in &pass.sites {
        let keynames = pass.keynames(site);
        for entry in site.entries() {
            let standard = keynames.read_as(key_of(entry)).filter(|it| site.node.get(it).is_none());
            standard.inspect(|it| pass.respell(&entry.key, it));
        }
        let entry = |name| site.entry(name).filter(|_| keynames.history(name).is_some());
        match site.kind {
            Kind::RequirementAssignment if site.siblings().is_empty() => {
                entry("type_requirement").inspect(|it| named_relationship(pass, site, it));
                let beside: Vec<_> =
                    ["properties", "interfaces"].into_iter().filter_map(entry).collect();
                into_relationship(pass, site, &beside);
            }
            Kind::RequirementDefinition => {
                into_relationship(pass, site, &Vec::from_iter(entry("interfaces")))
            }
            Kind::CapabilityDefinition => {
                bounds(pass, site, ["lower_bound", "upper_bound"].map(entry))
            }
            _ => {}
        }
    }
}

/// Alien4Cloud names the relationship, where the standard names the requirement.
fn named_relationship(pass: &Pass, site: &Site, requirement: &Entry) {
    let (Some(item), Some(key), Some(name)) = (site.item, site.key, requirement.value.text())
    else {
        return;
    };
    let others = written_entries(site.node).iter().filter(|it| !it.key.is_same(&requirement.key));
    let change = pass.shape.replace(item, &Form::entry(name, Form::Map(Pair::kept(others))));
    match key.text().filter(|it| *it != name && !it.contains(['\n', '\r'])) {
        Some(own) => pass.change_with_remark(key, change, own),
        None => pass.change(key, change),
    }
}

/// Moves what the drafts have beside `relationship` under it.
fn into_relationship(pass: &Pass, site: &Site, moved: &[&Entry]) {
    if moved.is_empty() || site.entry("relationship_type").is_some() {
        return;
    }
    let mut inner = match site.entry("relationship").map(|it| &it.value) {
        None => Vec::new(),
        Some(long) if moved.iter().any(|it| long.get(key_of(it)).is_some()) => return,
        Some(long) if long.entries().is_some() => Pair::kept(written_entries(long)),
        Some(name) => vec![Pair::new("type", Form::kept(name))],
    };
    inner.extend(Pair::kept(moved.iter().copied()));
    let stays = |it: &&Entry| {
        key_of(it) != "relationship" && !moved.iter().any(|own| own.key.is_same(&it.key))
    };
    let mut pairs = Pair::kept(site.entries().iter().filter(stays));
    pairs.push(Pair::new("relationship", Form::Map(inner)));
    pass.replace(site.node, Form::Map(pairs));
}

fn bounds(pass: &Pass, site: &Site, [low, high]: [Option<&Entry>; 2]) {
    if low.or(high).is_none() || site.entry("occurrences").is_some() {
        return;
    }
    let bound = |entry: Option<&Entry>| match entry.and_then(|it| it.value.text()) {
        Some(text) if text.parse::<u64>().is_ok() => Form::Plain(text.into()),
        Some(word) => Form::Text(word.to_uppercase()),
        None => Form::Plain("1".into()),
    };
    let mut pairs = Pair::kept(site.entries().iter().filter(|it| !key_of(it).ends_with("_bound")));
    pairs.push(Pair::new("occurrences", Form::Row(vec![bound(low), bound(high.or(low))])));
    pass.replace(site.node, Form::Map(pairs));
}
